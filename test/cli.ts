import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';

export interface CliOptions {
  env?: Record<string, string | undefined>;
  cwd?: string;
  stdin?: string;
  /** A project that has the package installed, whose command runs in place of the checkout's. */
  installedIn?: string;
}

function start(args: string[], { env, cwd, installedIn }: CliOptions) {
  const bin = installedIn
    ? resolve(installedIn, 'node_modules/.bin/readership')
    : resolve(import.meta.dirname, '../dist/cli.js');
  const inherited = { ...process.env, NODE_ENV: undefined, FORCE_COLOR: undefined, DATABASE_URL: undefined };
  return spawn(process.execPath, [bin, ...args], {
    cwd,
    env: { ...inherited, ...env } as unknown as NodeJS.ProcessEnv,
  });
}

export async function runCli(args: string[], options: CliOptions = {}) {
  const child = start(args, options);
  child.stdin.end(options.stdin);
  const [stdout, stderr] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
  return { code: child.exitCode, stdout, stderr, json: () => JSON.parse(stdout) };
}

/** Runs `serve`, `demo` or `worker` until it says that it is ready. */
export async function startCli(args: string[], options: CliOptions = {}) {
  const child = start([...args, '--json'], options);
  let log = '';
  child.stderr.on('data', (chunk: Buffer) => (log += chunk.toString()));
  const closed = once(child, 'close');
  const [line] = await Promise.race([once(createInterface(child.stdout), 'line'), closed]);
  if (!/^\{"(url|working)"/.test(line)) {
    child.kill();
    throw new Error(`It did not start: ${line}\n${log}`);
  }
  return {
    ...(JSON.parse(line) as { url: string; token: string; firstAdminUrl?: string }),
    process: child,
    log: () => log,
    async stop(signal: NodeJS.Signals = 'SIGTERM') {
      child.kill(signal);
      await closed;
    },
  };
}
