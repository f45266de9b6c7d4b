import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import open from 'open';
import { print, type OutputOptions } from '@/lib/entry/cli/output';
import { layOutCompany } from '@/lib/entry/demo/lay-out-company';
import { startServer } from '@/lib/entry/server/start-server';
import { stopOnSignal } from './stop-on-signal';

export interface DemoOptions extends OutputOptions {
  port: number;
  open?: boolean;
}

export async function runDemo(options: DemoOptions): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), 'readership-demo-'));
  process.once('exit', () => rmSync(folder, { recursive: true, force: true }));
  const company = layOutCompany(folder);
  let token = '';
  const server = await startServer({
    config: company.config,
    store: { kind: 'sqlite', folder: join(folder, 'store') },
    // Loopback only: anyone who reaches the demo can sign in as its admin.
    host: '127.0.0.1',
    port: options.port,
    prepare: async (context) => void (token = await company.play(context)),
  });
  stopOnSignal(() => server.stop());
  print(options, { url: server.url, token }, () =>
    [
      `The sample company is at ${server.url}`,
      'For the command line:',
      `READERSHIP_URL=${server.url}`,
      `READERSHIP_TOKEN=${token}`,
    ].join('\n'),
  );
  if (options.open) await open(server.url);
}
