import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { writeSnapshot } from '@/lib/adapters/log/snapshot/write-snapshot';
import { runCli, startCli } from '@/test/cli';
import { expect, test as base } from './demo';

const ACCOUNT = { email: 'approver@example.com', password: 'a long enough password' };
const CONFIG = 'environments: { production: { registry: { folder: schemas }, kafka: [{ snapshot: log }] } }';

/**
 * Tests on a server of their own in place of the demo, signed in as an approver. `files` go in its folder, which is
 * `demo.folder`: schemas under `schemas/`.
 */
export function testOnOwnServer(files: Record<string, string>, log: Parameters<typeof writeSnapshot>[1]) {
  return base.extend<object, { demo: { url: string; token: string; folder: string } }>({
    demo: [
      async ({ browserName: _ }, provide) => {
        const folder = mkdtempSync(join(tmpdir(), 'readership-e2e-'));
        for (const [path, text] of Object.entries({ 'readership.yaml': CONFIG, ...files })) {
          mkdirSync(dirname(join(folder, path)), { recursive: true });
          writeFileSync(join(folder, path), text);
        }
        await writeSnapshot(join(folder, 'log'), log);
        const data = ['--data', join(folder, 'data')];
        const server = await startCli(['serve', '--config', join(folder, 'readership.yaml'), '--port', '0', ...data]);
        const create = ['user', 'create', ACCOUNT.email, '--role', 'approver', '--password-stdin', ...data];
        await runCli(create, { stdin: ACCOUNT.password });
        const token = (await runCli(['token', 'create', 'pipeline', ...data])).stdout.trim();
        await runCli(['sync', '--wait'], { env: { READERSHIP_URL: server.url, READERSHIP_TOKEN: token } });
        await provide({ url: server.url, token, folder });
        await server.stop();
        rmSync(folder, { recursive: true });
      },
      { scope: 'worker' },
    ],
    page: async ({ page, demo }, provide) => {
      const signIn = { data: ACCOUNT, headers: { origin: demo.url } };
      await expect(await page.request.post('/api/auth/sign-in/email', signIn)).toBeOK();
      await provide(page);
    },
  });
}
