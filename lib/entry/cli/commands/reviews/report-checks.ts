import { randomUUID } from 'node:crypto';
import type { ApiOutput } from '@/lib/client/api';
import { outcomeOf, worstFirst } from '@/lib/domain/verdict/verdict';
import { type OutputOptions, paint, print } from '../../output';
import { describeVerdict, exitCodeOf } from '../../verdict-output';
import { describePayloadChecks } from '../payloads/describe-payload-checks';
import { annotationsOf } from './annotations-of';
import { markdownOf } from './markdown-of';

export type CheckAnswer = ApiOutput<'POST /api/environments/{env}/subjects/{subject}/checks'>;

export interface Checked {
  proposal: { file: string; schema: string };
  answer: CheckAnswer;
}

export interface ReportOptions extends OutputOptions {
  markdown?: boolean;
  annotations?: boolean;
}

/** Prints every file's verdict, and exits with the worst that is enforced. */
export function reportChecks(options: ReportOptions, checks: readonly Checked[], env: string): void {
  print(options, jsonOf(checks), () => {
    if (options.markdown) return checks.map((check) => markdownOf(check, env)).join('\n\n');
    const text = checks.map((check) => textOf(check, env)).join('\n\n');
    if (!options.annotations) return text;
    // The runner would take a line of a doc that begins with "::" for a command.
    const token = randomUUID();
    return `::stop-commands::${token}\n${text}\n::${token}::`;
  });
  if (options.annotations) for (const line of checks.flatMap(annotationsOf)) console.error(line);
  const [worst] = worstFirst(checks.map(({ answer }) => answer).filter(({ enforced }) => enforced));
  process.exitCode = worst ? exitCodeOf(worst) : 0;
}

function jsonOf(checks: readonly Checked[]): object {
  const answers = checks.map(({ proposal, answer }) => ({ ...answer, file: proposal.file }));
  const [only, ...others] = answers;
  if (only && others.length === 0) return only;
  const reviews = answers.flatMap(({ review }) => review ?? []);
  const outcome = outcomeOf(
    answers.flatMap(({ reasons }) => reasons),
    answers.flatMap(({ warnings }) => warnings),
  );
  return { ...outcome, review: reviews[0], reviews, checks: answers };
}

function textOf({ proposal, answer }: Checked, env: string): string {
  const docs = answer.rewrittenDocs.flatMap(({ path, before, after }) => [
    `  ${paint('cyan', path || 'The schema')}`,
    `    − ${before.replaceAll(/\s+/g, ' ')}`,
    `    + ${after.replaceAll(/\s+/g, ' ')}`,
  ]);
  const details =
    docs.length === 0
      ? []
      : [
          'Docs rewritten, with no change of meaning found:',
          ...docs,
          `If you see one, mark it: ${(answer.review ?? answer.check).url}`,
        ];
  const payloads = describePayloadChecks(answer.payloads);
  const gap = details.length > 0 && payloads.length > 0 ? [''] : [];
  return describeVerdict(answer, `${proposal.file} as ${answer.subject} in ${env}`, [...details, ...gap, ...payloads]);
}
