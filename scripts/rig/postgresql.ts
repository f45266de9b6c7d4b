import { execFileSync, spawn, spawnSync, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import pg from 'pg';
import { freePort } from './kafka';
import { waitUntilUp } from './wait-until-up';

const output = (command: string, ...args: string[]) => execFileSync(command, args, { encoding: 'utf8' }).trim();

interface PostgresqlRig {
  url: string;
  /** Stops it without warning, so that it has to recover from its write-ahead log. */
  crash(whileDown: () => Promise<void>): Promise<void>;
  /** Until its next start, none of its processes can write to a file. It needs Linux. */
  fillDisk(): void;
  stop(): Promise<void>;
}

/** Starts PostgreSQL on loopback, with a throw-away data folder. `pg_config` says where it is installed. */
export async function startPostgresql(): Promise<PostgresqlRig> {
  const programs = output('pg_config', '--bindir');
  const folder = mkdtempSync(join(tmpdir(), 'readership-postgresql-'));
  // PostgreSQL won't run as root.
  const user =
    process.getuid?.() === 0
      ? { uid: Number(output('id', '-u', 'nobody')), gid: Number(output('id', '-g', 'nobody')) }
      : undefined;
  if (user) chownSync(folder, user.uid, user.gid);
  const options = { ...user, cwd: folder, stdio: 'ignore' } as const;
  execFileSync(
    join(programs, 'initdb'),
    ['-D', folder, '-U', 'rig', '-A', 'trust', '-E', 'UTF8', '--no-sync'],
    options,
  );

  const port = await freePort();
  const settings = [
    'listen_addresses=127.0.0.1',
    `port=${port}`,
    'unix_socket_directories=',
    'fsync=off',
    'max_connections=300',
  ];
  const url = `postgresql://rig@127.0.0.1:${port}/postgres`;
  async function start(): Promise<ChildProcess> {
    const flags = ['-D', folder, ...settings.flatMap((each) => ['-c', each])];
    const started = spawn(join(programs, 'postgres'), flags, options);
    await waitUntilUp('PostgreSQL', started, async () => {
      const client = new pg.Client(url);
      await client.connect();
      await client.end();
    });
    return started;
  }
  let server = await start();
  const quit = async () => server.kill('SIGQUIT') && (await once(server, 'exit'));
  return {
    url,
    async crash(whileDown) {
      await quit();
      await whileDown();
      server = await start();
    },
    fillDisk() {
      // A process may have ended in the meantime, so no status is looked at.
      const limit = (pid: unknown) => spawnSync('prlimit', [`--pid=${String(pid)}`, '--fsize=0:'], options);
      limit(server.pid);
      readFileSync(`/proc/${server.pid}/task/${server.pid}/children`, 'utf8').trim().split(' ').forEach(limit);
    },
    async stop() {
      await quit();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
