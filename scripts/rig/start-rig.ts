import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { startKafka } from './kafka';
import { startPostgresql } from './postgresql';
import { startRegistry } from './registry';

export interface Rig {
  /** The variables that tell tests where the servers are. */
  variables: Record<string, string>;
  /** Why a server was not started. */
  missing: { java?: string; postgresql?: string };
  stop(): Promise<void>;
}

function runs(command: string, flag: string): boolean {
  return spawnSync(command, [flag], { stdio: 'ignore' }).status === 0;
}

function hasPostgresql(): boolean {
  const { status, stdout } = spawnSync('pg_config', ['--bindir'], { encoding: 'utf8' });
  return status === 0 && existsSync(join(stdout.trim(), 'initdb'));
}

/** Starts each real server that this machine can run. */
export async function startRig(): Promise<Rig> {
  const servers: { stop(): Promise<void> }[] = [];
  const rig: Rig = {
    variables: {},
    missing: {},
    stop: async () => void (await Promise.all(servers.map((each) => each.stop()))),
  };
  const started = <Server extends { stop(): Promise<void> }>(server: Server) => (servers.push(server), server);
  try {
    if (runs('java', '-version') && runs('mvn', '-version')) {
      rig.variables.READERSHIP_TEST_BROKERS = started(await startKafka()).brokers.join(',');
      rig.variables.READERSHIP_TEST_REGISTRY = started(await startRegistry()).url;
    } else rig.missing.java = 'Kafka and the registry need Java 17 and Maven';
    if (hasPostgresql()) rig.variables.READERSHIP_TEST_POSTGRES = started(await startPostgresql()).url;
    else rig.missing.postgresql = "PostgreSQL's server is not installed, or pg_config is not on the PATH";
  } catch (error) {
    await rig.stop();
    throw error;
  }
  return rig;
}
