import { Option, type Command } from 'commander';
import { MIGRATION_KINDS } from '@/lib/domain/verdict/migration';
import type { RemoteOptions } from '../connect';
import { collect, declareRemote } from '../declare';
import type { DeployOptions } from './verdicts/run-can-i-deploy';
import type { BlockersOptions, PlanOptions } from './verdicts/run-blockers';
import type { DeprecateOptions, FieldsOptions } from './verdicts/run-fields';

export function addVerdictCommands(program: Command): void {
  declareRemote(program, 'can-i-deploy', {
    description: 'may this service version run here?',
    examples: ['can-i-deploy --version 1.5.0', 'can-i-deploy --service billing --version 1.5.0 --env production'],
  })
    .requiredOption('--version <version>', "the service's version: a tag, a commit, any name")
    .option('--manifest <file>', 'the manifest (default: readership.service.yaml)')
    .option('--service <name>', 'a service that has published the version, in place of its manifest')
    .option('--author <email>', "someone who made the change, and so can't sign it; may be repeated", collect)
    .option('--break-glass <reason>', 'exit 0 whatever the verdict, even with the server down; it is audited')
    .action(async (options: DeployOptions) => (await import('./verdicts/run-can-i-deploy')).runCanIDeploy(options));

  declareRemote(program, 'blockers <subject> <field>', {
    description: "who still blocks this field's removal?",
    examples: ['blockers orders-value total_cents', 'blockers orders-value lines.sku --csv > blockers.csv'],
  })
    .addOption(new Option('--csv', "print each reader's result as CSV").conflicts('json'))
    .action(async (subject: string, field: string, options: BlockersOptions) =>
      (await import('./verdicts/run-blockers')).runBlockers(subject, field, options),
    );

  declareRemote(program, 'can-i-delete <subject> <version>', {
    description: 'may this schema version be deleted from the registry?',
    examples: ['can-i-delete orders-value 1'],
  }).action(async (subject: string, version: string, options: RemoteOptions) =>
    (await import('./verdicts/run-can-i-delete')).runCanIDelete(subject, version, options),
  );

  declareRemote(program, 'trouble', {
    description: "list the deployed readers that will meet a record which they can't read; exit 3 if there is one",
    examples: ['trouble', 'trouble --service billing'],
  })
    .option('--service <name>', "only this service's")
    .action(async (options: RemoteOptions & { service?: string }) =>
      (await import('./verdicts/run-trouble')).runTrouble(options),
    );

  addFieldCommands(program.commandsGroup('Retire a field:'));
}

function addFieldCommands(program: Command): void {
  const kind = () =>
    new Option('--kind <kind>', 'the kind of change (default: a rename with a replacement, else a removal)').choices(
      MIGRATION_KINDS,
    );
  const replacement = ['--replacement <name>', 'the field that takes its place, or the successor subject'] as const;

  declareRemote(program, 'plan <subject> <field>', {
    description: "the steps to a field's removal, rename or change of unit, and which of them are done",
    examples: [
      'plan orders-value total_cents --replacement amount',
      'plan orders-value total_cents --kind successor --replacement orders2-value',
    ],
  })
    .addOption(kind())
    .option(...replacement)
    .action(async (subject: string, field: string, options: PlanOptions) =>
      (await import('./verdicts/run-blockers')).runPlan(subject, field, options),
    );

  declareRemote(program, 'deprecate <subject> <field>', {
    description: 'mark a field as meant to go, and follow its blockers',
    examples: [
      'deprecate orders-value total_cents --by 2030-01-31 --replacement amount',
      'deprecate orders-value total_cents --withdraw',
    ],
  })
    .option('--by <date>', 'the target date, as 2030-01-31')
    .addOption(kind())
    .option(...replacement)
    .option('--note <text>', 'what its readers should know')
    .addOption(new Option('--withdraw', 'take the deprecation back').conflicts(['by', 'kind', 'replacement', 'note']))
    .action(async (subject: string, field: string, options: DeprecateOptions) =>
      (await import('./verdicts/run-fields')).runDeprecate(subject, field, options),
    );

  declareRemote(program, 'fields', {
    description: 'list the deprecated fields with their blockers, or the fields that nobody uses',
    examples: ['fields', 'fields --unused --csv'],
  })
    .option('--unused', 'list the fields that nobody uses')
    .option('--search <text>', 'only those whose subject or path has this text')
    .addOption(new Option('--csv', 'print CSV').conflicts('json'))
    .action(async (options: FieldsOptions) => (await import('./verdicts/run-fields')).runFields(options));
}
