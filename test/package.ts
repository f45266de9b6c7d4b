import { execFile } from 'node:child_process';
import { mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { INSTALL_ENVIRONMENT } from '@/scripts/install-environment.mjs';

const ROOT = resolve(import.meta.dirname, '..');

async function npm(cwd: string, ...args: string[]): Promise<string> {
  return (await promisify(execFile)('npm', args, { cwd, env: INSTALL_ENVIRONMENT, maxBuffer: 2 ** 26 })).stdout;
}

/** Packs the checkout, installs the tarball in an empty project outside it, and gives that project's folder. */
export async function installTarball(): Promise<string> {
  const folder = mkdtempSync(join(tmpdir(), 'readership-installed-'));
  writeFileSync(join(folder, 'package.json'), '{ "private": true, "type": "module" }');
  const [{ filename }] = JSON.parse(await npm(ROOT, 'pack', '--json', '--pack-destination', folder));
  await npm(folder, 'install', '--no-audit', '--no-fund', '--prefer-offline', `./${filename}`);
  return folder;
}
