import { type Command, Option } from 'commander';
import type { RemoteOptions } from '../connect';
import { declare, declareRemote } from '../declare';
import type { FixturesOptions, VerificationOptions } from './payloads/run-fixtures';
import type { PayloadChecksOptions } from './payloads/run-payload-checks';
import type { DriftOptions } from './payloads/run-sample';

export function addPayloadCommands(program: Command): void {
  const manifest = ['--manifest <file>', 'the manifest (default: readership.service.yaml)'] as const;
  const service = ['--service <name>', 'a service that has published the version, in place of its manifest'] as const;

  declareRemote(program, 'fixtures', {
    description: 'write payloads of every version that a service will meet, for its own tests',
    examples: ['fixtures --out test/fixtures', 'fixtures --out fixtures --service billing --version 1.5.0'],
  })
    .requiredOption('--out <folder>', 'where to write them, in place of any earlier fixtures')
    .option(...manifest)
    .option(...service)
    .option('--version <version>', 'with --service, the published version')
    .action(async (options: FixturesOptions) => (await import('./payloads/run-fixtures')).runFixtures(options));

  declareRemote(program, 'record-verification', {
    description: "record the result of a service version's own tests on its fixtures",
    examples: ['record-verification --version 1.5.0 --result passed --fixtures test/fixtures'],
  })
    .requiredOption('--version <version>', "the service's version")
    .addOption(
      new Option('--result <result>', 'how the tests ended').choices(['passed', 'failed']).makeOptionMandatory(),
    )
    .option('--fixtures <folder>', 'the fixtures that they ran on (default: what it would meet now)')
    .option('--link <url>', 'the test run')
    .option(...manifest)
    .option(...service)
    .action(async (options: VerificationOptions) =>
      (await import('./payloads/run-fixtures')).runRecordVerification(options),
    );

  declare(program, 'payload-checks', {
    description: "the seven checks on a review's or a check's schema, with every decoded value",
    examples: ['payload-checks --review 12', 'payload-checks --check 340 --real'],
  })
    .addOption(new Option('--review <id>', 'the review').conflicts('check'))
    .option('--check <id>', 'the check')
    .option('--real', 'use real payloads; it takes the scope "payloads", and is audited')
    .action(async (options: PayloadChecksOptions) =>
      (await import('./payloads/run-payload-checks')).runPayloadChecks(options),
    );

  declareRemote(program, 'sample <topic>', {
    description: "what samples of a topic's real records show",
    examples: ['sample orders', 'sample billing-dlq --json'],
  })
    .option('--source <log>', 'the log, where several have the topic')
    .action(async (topic: string, options: RemoteOptions) =>
      (await import('./payloads/run-sample')).runSample(topic, options),
    );

  declareRemote(program, 'drift', {
    description: 'list the fields whose values changed with no change to their schema, or dismiss one',
    examples: ['drift', 'drift --dismiss 3 --reason "Fixed in payment-gateway 3.1.1"'],
  })
    .option('--all', 'also those that were dismissed')
    .addOption(new Option('--dismiss <id>', 'dismiss this one').conflicts('all'))
    .option('--reason <text>', 'why it is dismissed')
    .option('--expected', "such a change is normal for the field: don't report it again")
    .action(async (options: DriftOptions) => (await import('./payloads/run-sample')).runDrift(options));
}
