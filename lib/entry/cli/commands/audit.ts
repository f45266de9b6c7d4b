import type { Command } from 'commander';
import { declare } from '../declare';
import type { VerifyOptions } from './audit/run-verify';

export function addAuditCommands(program: Command): void {
  const audit = program.command('audit').description('verify and export the audit log');
  declare(audit, 'verify', {
    description: "check that the audit log's chain is whole; exit 3 if it isn't",
    examples: ['audit verify', 'audit verify --head "$KEPT_HASH"'],
  })
    .option('--head <hash>', 'a head hash kept from earlier, which the log must still hold')
    .action(async (options: VerifyOptions) => (await import('./audit/run-verify')).runVerify(options));
}
