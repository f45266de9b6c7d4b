#!/usr/bin/env node
import { Command } from 'commander';
import { version } from '@/package.json';
import { addAuditCommands } from './commands/audit';
import { addContractCommands } from './commands/contracts';
import { addDiffCommands } from './commands/diff';
import { addHostCommands } from './commands/host';
import { addInventoryCommands } from './commands/inventory';
import { addPayloadCommands } from './commands/payloads';
import { addReviewCommands } from './commands/reviews';
import { addSyncCommands } from './commands/sync';
import { addTopicCommands } from './commands/topics';
import { addVerdictCommands } from './commands/verdicts';
import { reportFailure } from './report-failure';

const program = new Command('readership')
  .description('Review a schema diff, approve a change of meaning, and see who blocks the removal of a field.')
  .version(version)
  .enablePositionalOptions()
  .exitOverride()
  .addHelpText(
    'after',
    `
Commands that ask a server need READERSHIP_URL and READERSHIP_TOKEN.
Exit codes: 0 safe, 1 crash, 2 wrong usage or bad input, 3 blocked, 4 needs review, 5 unknown,
6 server unreachable, 7 token missing or refused.

Examples:
  readership demo
  readership blockers orders-value total_cents`,
  );

// Each of these only declares its commands, and loads their code when one is run.
addDiffCommands(program.commandsGroup('With no server:'));
addReviewCommands(program.commandsGroup('Ask for a verdict:'));
addVerdictCommands(program);
addInventoryCommands(program.commandsGroup('Keep the inventory:'));
addContractCommands(program);
addPayloadCommands(program.commandsGroup('Test with payloads:'));
addSyncCommands(program.commandsGroup('Look at the evidence:'));
addTopicCommands(program);
addAuditCommands(program);
addHostCommands(program.commandsGroup("On the server's host:"));

// A reader such as `head` may close the pipe before we have finished.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

await program.parseAsync().catch((error: unknown) => {
  const exitCode = reportFailure(error, process.argv.includes('--json'));
  // A server that failed half-way through starting would otherwise keep the process alive.
  process.stdout.write('', () => process.exit(exitCode));
});
