import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { INSTALL_ENVIRONMENT } from '@/scripts/install-environment.mjs';
import { runCli, startCli } from './cli';

const ROOT = resolve(import.meta.dirname, '..');
/** Most of the time that SQLite takes to compile goes on optimising it. */
const UNOPTIMISED = { CFLAGS: '-O0', CXXFLAGS: '-O0' };

const USES_THE_ENGINE = `
import { compare } from 'readership/engine';
const schema = (type: string) => ({ schema: JSON.stringify({ type: 'record', name: 'A', fields: [{ name: 'n', type }] }) });
const { backward, forward } = compare({ format: 'AVRO', before: schema('int'), after: schema('long') });
// @ts-expect-error Without the package's types, this would be allowed.
const wrong: string = backward;
console.log([backward, forward].join(' '));
`;

async function run(cwd: string, command: string, ...args: string[]): Promise<string> {
  const options = { cwd, env: { ...INSTALL_ENVIRONMENT, ...UNOPTIMISED }, maxBuffer: 2 ** 26 };
  const { stdout } = await promisify(execFile)(command, args, options).catch((error) => {
    throw new Error(error.message + error.stdout);
  });
  return stdout;
}

/** Installs in an empty project outside the checkout, and gives that project's folder. */
async function install(source: (folder: string) => Promise<string>): Promise<string> {
  const folder = mkdtempSync(join(tmpdir(), 'readership-installed-'));
  writeFileSync(join(folder, 'package.json'), '{ "private": true, "type": "module" }');
  await run(folder, 'npm', 'install', '--no-audit', '--no-fund', '--prefer-offline', await source(folder));
  return folder;
}

export function installTarball(): Promise<string> {
  return install(async (folder) => {
    const [{ filename }] = JSON.parse(await run(ROOT, 'npm', 'pack', '--json', '--pack-destination', folder));
    return `./${filename}`;
  });
}

/** Installs the checkout's last commit, which npm has to build. */
export function installFromGit(): Promise<string> {
  return install(async () => `git+${pathToFileURL(ROOT).href}`);
}

/** Throws unless `demo` and `serve` each read their database and draw a page, and the engine imports with its types. */
export async function tryInstalled(folder: string): Promise<void> {
  const installed = { cwd: folder, installedIn: folder };
  async function ask(args: string[], env: string, tokenOf: (started: { token: string }) => Promise<string>) {
    const server = await startCli([...args, '--port', '0'], installed);
    try {
      const variables = { READERSHIP_URL: server.url, READERSHIP_TOKEN: await tokenOf(server) };
      const sync = await runCli(['sync', '--wait', '--env', env], { ...installed, env: variables });
      assert.equal(sync.code, 0, sync.stdout + sync.stderr);
      assert.match(await (await fetch(`${server.url}/sign-in`)).text(), /Sign in/);
      const headers = { authorization: `Bearer ${variables.READERSHIP_TOKEN}` };
      const subjects = await fetch(`${server.url}/api/environments/${env}/subjects`, { headers });
      assert.match(await subjects.text(), /orders-value/);
    } finally {
      await server.stop();
    }
  }
  await ask(['demo'], 'production', async ({ token }) => token);

  mkdirSync(join(folder, 'tried/orders-value'), { recursive: true });
  writeFileSync(join(folder, 'tried/orders-value/1.avsc'), '"string"');
  writeFileSync(join(folder, 'tried.yaml'), 'environments: { tried: { registry: { folder: tried } } }');
  const data = ['--data', 'tried-data'];
  const createToken = async () => (await runCli(['token', 'create', 'tried', ...data], installed)).stdout.trim();
  await ask(['serve', '--config', 'tried.yaml', ...data], 'tried', createToken);

  writeFileSync(join(folder, 'engine.ts'), USES_THE_ENGINE);
  const tsc = join(ROOT, 'node_modules/typescript/bin/tsc');
  await run(folder, process.execPath, tsc, '--strict', '--module', 'nodenext', 'engine.ts');
  assert.equal(await run(folder, process.execPath, 'engine.js'), 'true false\n');
}
