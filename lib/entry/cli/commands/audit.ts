import { Option, type Command } from 'commander';
import { declare } from '../declare';
import type { ExportOptions } from './audit/run-export';
import type { VerifyOptions } from './audit/run-verify';

export function addAuditCommands(program: Command): void {
  const audit = program.command('audit').description('verify and export the audit log');
  declare(audit, 'verify', {
    description: "check that the audit log's chain is whole; exit 3 if it isn't",
    examples: ['audit verify', 'audit verify --head "$KEPT_HASH"'],
  })
    .option('--head <hash>', 'a head hash kept from earlier, which the log must still hold')
    // There is one chain for all environments, but a pipeline may pass this to every command.
    .addOption(new Option('--env <name>').hideHelp())
    .action(async (options: VerifyOptions) => (await import('./audit/run-verify')).runVerify(options));

  const registrations = declare(audit, 'export', {
    description:
      'print every version registered in a period as CSV, with its outcome, authors, signers, waivers and policy',
    examples: [
      'audit export --from 2030-01-01 --to 2030-03-31 > registrations.csv',
      'audit export --env production --json',
    ],
  });
  withFilters(registrations).action(async (options: ExportOptions) =>
    (await import('./audit/run-export')).runExport('GET /api/audit/registrations', options),
  );

  const log = declare(audit, 'log', {
    description: "print the audit log's entries as CSV",
    examples: ['audit log --from 2030-01-01 --subject orders-value'],
  });
  withFilters(log).action(async (options: ExportOptions) =>
    (await import('./audit/run-export')).runExport('GET /api/audit/export', options),
  );

  declare(audit, 'evidence <review>', {
    description: 'print all that is known of a review, as one JSON file',
    examples: ['audit evidence 12 > review-12.json'],
  }).action(async (review: string) => (await import('./audit/run-export')).runEvidence(review));
}

function withFilters(command: Command): Command {
  return command
    .option('--from <day>', 'the first day, in UTC')
    .option('--to <day>', 'the last day, in UTC')
    .option('--env <name>', 'only this environment')
    .option('--subject <name>', 'only this subject');
}
