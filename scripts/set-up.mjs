// Installs and builds whatever is missing or out of date. It runs on a fresh clone, so it imports no package.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { INSTALL_ENVIRONMENT } from './install-environment.mjs';

process.chdir(join(import.meta.dirname, '..'));

const BUILD_INPUTS = ['app', 'components', 'lib', 'prisma', 'scripts', 'package-lock.json', 'next.config.mjs'];
const NOT_BUILT = /^lib.generated|\.test\.tsx?$/;

function run(command, ...args) {
  execFileSync(command, args, {
    env: INSTALL_ENVIRONMENT,
    stdio: ['ignore', process.stderr, process.stderr],
    shell: process.platform === 'win32',
  });
}

function filesUnder(path) {
  if (NOT_BUILT.test(path) || !existsSync(path)) return [];
  return statSync(path).isDirectory() ? readdirSync(path).flatMap((name) => filesUnder(join(path, name))) : [path];
}

/** Runs `work` unless the stamp says that it has run on these very inputs. */
function unlessDone(stamp, inputs, work) {
  const hash = createHash('sha256').update(process.versions.modules);
  for (const file of inputs.flatMap(filesUnder).sort()) hash.update(file).update(readFileSync(file));
  const digest = hash.digest('hex');
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === digest) return;
  work();
  writeFileSync(stamp, digest);
}

// An install that isn't ours, such as the `npm ci` that is running this script, is taken as it is.
const isInstalled = existsSync('node_modules/prisma') && !existsSync('node_modules/.set-up');
unlessDone('node_modules/.set-up', ['package-lock.json'], () => {
  if (isInstalled || (process.env.npm_lifecycle_event === 'prepare' && existsSync('node_modules/prisma'))) return;
  // Without scripts, since `prepare` is one. A global install from git would otherwise be passed down too.
  const local = ['--global=false', '--prefix', '.'];
  run('npm', 'ci', '--include=dev', '--ignore-scripts', ...local);
  run('npm', 'rebuild', 'better-sqlite3', ...local);
});

unlessDone('dist/.set-up', BUILD_INPUTS, () => {
  const tool = (path, ...args) => run(process.execPath, join('node_modules', path), ...args);
  const script = (name) => tool('tsx/dist/cli.mjs', join('scripts', name));
  rmSync('dist', { recursive: true, force: true });
  script('prisma/generate-clients.ts');
  script('bundle.ts');
  script('describe-responses.ts');
  tool(
    'dts-bundle-generator/dist/bin/dts-bundle-generator.js',
    '--silent',
    '--no-check',
    '--no-banner',
    '-o',
    'dist/engine.d.ts',
    'lib/entry/engine/engine.ts',
  );
  tool('next/dist/bin/next', 'build');
});
