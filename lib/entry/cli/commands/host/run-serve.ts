import { existsSync } from 'node:fs';
import type { Config } from '@/lib/adapters/config/config';
import { parseConfig, readConfig } from '@/lib/adapters/config/read-config';
import { Failure } from '@/lib/domain/failure';
import { print } from '@/lib/entry/cli/output';
import { openContext } from '@/lib/entry/server/open-context';
import { inviteFirstAdmin } from '@/lib/features/access/invitations';
import { stopOnSignal } from './stop-on-signal';
import { storeLocation, type StoreOptions } from './store-location';

export interface ServeOptions extends StoreOptions {
  config?: string;
  registry?: string;
  brokers?: string[];
  host: string;
  port: number;
}

export function configFrom({ config, registry, brokers }: ServeOptions): Config {
  if (registry !== undefined) {
    return parseConfig({
      environments: { default: { registry: { url: registry }, kafka: brokers ? [{ brokers }] : [] } },
    });
  }
  if (brokers === undefined && (config !== undefined || existsSync('readership.yaml'))) {
    return readConfig(config ?? 'readership.yaml');
  }
  throw new Failure(
    'bad-input',
    'Give --registry URL with --brokers LIST, or --config FILE. To look around first, run `readership demo`.',
  );
}

export async function runServe(options: ServeOptions): Promise<void> {
  const settings = { config: configFrom(options), store: storeLocation(options) };
  const { startServer } = await import('@/lib/entry/server/start-server');
  const server = await startServer({ ...settings, host: options.host, port: options.port });
  stopOnSignal(() => server.stop());
  const firstAdminUrl = await inviteFirstAdmin(server.context);
  print(options, { url: server.url, firstAdminUrl }, () =>
    [
      `Readership is listening on ${server.url}`,
      ...(firstAdminUrl ? [`Create the first admin with this one-time link: ${firstAdminUrl}`] : []),
    ].join('\n'),
  );
}

export async function runWorker(options: ServeOptions): Promise<void> {
  if (!process.env.DATABASE_URL) {
    throw new Failure(
      'bad-input',
      'Set DATABASE_URL. With the embedded database, `readership serve` runs the one worker.',
    );
  }
  const config = configFrom(options);
  const publicUrl = (config.publicUrl ?? 'http://127.0.0.1:3000').replace(/\/+$/, '');
  const context = await openContext({ config, store: storeLocation(options), publicUrl });
  stopOnSignal(() => context.close());
  await (await import('@/lib/entry/worker/start-worker')).startWorker(context);
  print(options, { working: true }, () => 'The worker is running.');
}
