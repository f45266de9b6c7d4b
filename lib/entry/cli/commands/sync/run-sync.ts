import { setTimeout as sleep } from 'node:timers/promises';
import { connect, type RemoteOptions } from '@/lib/entry/cli/connect';
import { VERDICT_EXIT } from '@/lib/entry/cli/exit-codes';
import { paint, print } from '@/lib/entry/cli/output';

export interface SyncOptions extends RemoteOptions {
  wait?: boolean;
}

export async function runSync(options: SyncOptions): Promise<void> {
  const { call, env } = await connect(options);
  const { ticket } = await call('POST /api/environments/{env}/sync', { env });
  if (!options.wait) return print(options, { ticket }, () => `Started a sync of ${env}.`);

  const startedAt = Date.now();
  let status = await call('GET /api/environments/{env}/sync', { env });
  while (status.completed < ticket) {
    // Asking less often as time passes adds at most a twentieth to the wait.
    await sleep(Math.min(1000, Math.max(40, (Date.now() - startedAt) / 20)));
    status = await call('GET /api/environments/{env}/sync', { env });
  }
  const parts = [...status.sources, ...(status.error === null ? [] : [{ source: 'sync', error: status.error }])];
  if (parts.some(({ error }) => error !== null)) process.exitCode = VERDICT_EXIT.unknown;
  const line = ({ source, error }: (typeof parts)[number]) =>
    error === null ? `${paint('green', '✓')} ${source}` : `${paint('red', '✗')} ${source}: ${error}`;
  print(options, status, () => parts.map(line).join('\n'));
}
