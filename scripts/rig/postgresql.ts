import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import pg from 'pg';
import { freePort } from './kafka';
import { waitUntilUp } from './wait-until-up';

const output = (command: string, ...args: string[]) => execFileSync(command, args, { encoding: 'utf8' }).trim();

/** Starts PostgreSQL on loopback, with a throw-away data folder. `pg_config` says where it is installed. */
export async function startPostgresql(): Promise<{ url: string; stop(): Promise<void> }> {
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
  const server = spawn(
    join(programs, 'postgres'),
    ['-D', folder, ...settings.flatMap((each) => ['-c', each])],
    options,
  );
  const url = `postgresql://rig@127.0.0.1:${port}/postgres`;
  await waitUntilUp('PostgreSQL', server, async () => {
    const client = new pg.Client(url);
    await client.connect();
    await client.end();
  });
  return {
    url,
    async stop() {
      if (server.kill('SIGQUIT')) await once(server, 'exit');
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
