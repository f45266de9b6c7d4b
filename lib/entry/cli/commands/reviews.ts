import { Option, type Command } from 'commander';
import { FORMAT_NAMES } from '@/lib/domain/formats/format';
import { REVIEW_STATES } from '@/lib/domain/review/review-state';
import { collect, declare, declareRemote } from '../declare';
import type { OutputOptions } from '../output';
import type { CheckOptions } from './reviews/run-check';
import type { ListOptions } from './reviews/run-reviews';

export function addReviewCommands(program: Command): void {
  declareRemote(program, 'check <subject> <file> [more...]', {
    description: 'may this schema be registered? More subjects and files may follow, in pairs',
    examples: [
      'check orders-value order.avsc --author author@example.com',
      'check orders-value order.avsc refunds-value refund.proto --markdown > comment.md',
      'check orders-value order.avsc --wait --timeout 2h',
    ],
  })
    .option('--author <email>', "someone who made the change, and so can't sign it; may be repeated", collect)
    .option(
      '--base <file>',
      'the registered version with the comments that the registry dropped; one for each file',
      collect,
    )
    .option('--link <url>', "the pull request's address")
    .option('--commit <hash>', 'the commit whose status on GitHub or GitLab follows the verdict')
    .option('--repository <name>', "that commit's repository (default: GITHUB_REPOSITORY or CI_PROJECT_PATH)")
    .option('--wait', 'wait for the reviews to be decided')
    .option('--timeout <duration>', 'how long to wait', '1h')
    .addOption(new Option('--markdown', 'print Markdown, for a pull request').conflicts('json'))
    .option('--annotations', 'also write annotations for GitHub Actions, to standard error')
    .addOption(
      new Option(
        '--break-glass <reason>',
        'exit 0 whatever the verdict, even with the server down; it is audited',
      ).conflicts('wait'),
    )
    .addOption(new Option('--schema-type <type>', 'the format, where extensions don’t give it').choices(FORMAT_NAMES))
    .option('-I, --include <folder>', 'another folder to find imports and named types in; may be repeated', collect)
    .action(async (subject: string, file: string, more: string[], options: CheckOptions) =>
      (await import('./reviews/run-check')).runCheck([subject, file, ...more], options),
    );

  declareRemote(program, 'reviews', {
    description: 'list the open reviews',
    examples: ['reviews', 'reviews --waiting', 'reviews --state any --subject orders-value'],
  })
    .addOption(new Option('--state <state>', 'those in this state').choices([...REVIEW_STATES, 'any']).default('open'))
    .option('--subject <name>', "only this subject's")
    .option('--waiting', "only those that wait for the teams of the token's person")
    .addOption(new Option('--mine', 'only those that the token, or its person, opened').conflicts('waiting'))
    .action(async (options: ListOptions) => (await import('./reviews/run-reviews')).runReviews(options));

  declare(program, 'review <id>', {
    description: 'show a review: its findings, who has signed and who must',
    examples: ['review 12'],
  }).action(async (id: string, options: OutputOptions) =>
    (await import('./reviews/run-reviews')).runReview(id, options),
  );
}
