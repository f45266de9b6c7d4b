import { execFile } from 'node:child_process';
import { delimiter, join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from '@playwright/test';
import { nodeLtsPrograms } from '@/scripts/rig/node-lts';

// The story installs the tarball, on the oldest Node that we support.
test('installed from a git URL on the long-term Node, demo, serve and the engine work', async () => {
  test.setTimeout(900_000);
  const programs = nodeLtsPrograms();
  // What `npm test` passes down would point the inner npm at this Node and this project.
  const inherited = Object.entries(process.env).filter(([name]) => !/^npm_(?!config_(registry|build_from))/.test(name));
  const env = { ...Object.fromEntries(inherited), PATH: programs + delimiter + process.env.PATH };
  const args = ['--import', 'tsx', 'test/try-git-install.ts'];
  const { stdout } = await promisify(execFile)(join(programs, 'node'), args, { env: env as NodeJS.ProcessEnv });
  expect(stdout).toMatch(/^v26\./);
});
