import { setTimeout as sleep } from 'node:timers/promises';
import { connect, type RemoteOptions } from '@/lib/entry/cli/connect';
import { VERDICT_EXIT } from '@/lib/entry/cli/exit-codes';
import { paint, plain, print } from '@/lib/entry/cli/output';
import { describeCoverage, type Source } from '@/lib/client/describe-coverage';

export interface SyncOptions extends RemoteOptions {
  wait?: boolean;
}

/** A sync that ends sooner prints no progress. */
const PROGRESS_EVERY_MS = 2500;

export async function runSync(options: SyncOptions): Promise<void> {
  const { call, env } = await connect(options);
  const { ticket } = await call('POST /api/environments/{env}/sync', { env });
  if (!options.wait) return print(options, { ticket }, () => `Started a sync of ${env}.`);

  const startedAt = Date.now();
  let told = { at: startedAt, text: '' };
  let status = await call('GET /api/environments/{env}/sync', { env });
  while (status.completed < ticket) {
    const text = describeProgress(env, status.sources);
    if (text !== told.text && Date.now() - told.at >= PROGRESS_EVERY_MS) {
      console.error(plain(text));
      told = { at: Date.now(), text };
    }
    // Asking less often as time passes adds at most a twentieth to the wait.
    await sleep(Math.min(1000, Math.max(40, (Date.now() - startedAt) / 20)));
    status = await call('GET /api/environments/{env}/sync', { env });
  }

  const { sources, error } = status;
  if (error !== null || sources.some((source) => source.error !== null)) process.exitCode = VERDICT_EXIT.unknown;
  print(options, status, () =>
    [...sources.map(describeOutcome), ...(error === null ? [] : [`${paint('red', '✗')} sync: ${error}`])].join('\n'),
  );
}

function describeProgress(env: string, sources: readonly Source[]): string {
  const lines = sources.flatMap((each) => (each.coverage ? `Reading ${each.source}: ${describeCoverage(each)}` : []));
  return lines.join('\n') || `Syncing ${env}…`;
}

function describeOutcome(source: Source): string {
  if (source.error !== null) return `${paint('red', '✗')} ${source.source}: ${source.error}`;
  return `${paint('green', '✓')} ${source.source}${source.coverage ? `: ${describeCoverage(source)}` : ''}`;
}
