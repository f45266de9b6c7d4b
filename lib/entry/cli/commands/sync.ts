import type { Command } from 'commander';
import { declareRemote } from '../declare';
import type { SyncOptions } from './sync/run-sync';

export function addSyncCommands(program: Command): void {
  declareRemote(program, 'sync', {
    description: 'read the registry and the logs now',
    examples: ['sync --wait', 'sync --env staging'],
  })
    .option('--wait', 'return once that sync has ended; exit 5 if a source failed')
    .action(async (options: SyncOptions) => (await import('./sync/run-sync')).runSync(options));
}
