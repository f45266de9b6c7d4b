import { type ChildProcess, execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { freePort } from './kafka';
import { RIG_FOLDER } from './maven';
import { waitUntilUp } from './wait-until-up';

const VERSION = '4.2.5';
const INSTALLED = join(RIG_FOLDER, `rabbitmq-${VERSION}`);
const ADMINISTRATOR = `Basic ${btoa('guest:guest')}`;

export interface RabbitRig {
  /** Of the management API. The user `guest` has the password `guest`, and every right. */
  url: string;
  amqpPort: number;
  streamPort: number;
  stop(): Promise<void>;
}

/** Why RabbitMQ can't run on this machine, if it can't. */
export function whyNoRabbitMq(): string | undefined {
  const canRun =
    process.env.READERSHIP_TEST_RABBITMQ !== undefined ||
    existsSync(join(INSTALLED, 'installed')) ||
    spawnSync('micromamba', ['--version']).status === 0;
  return canRun ? undefined : 'there is no micromamba on the PATH to install RabbitMQ with';
}

/** The folder of `rabbitmq-server`: the one in READERSHIP_TEST_RABBITMQ, or conda-forge's, as Debian 12's is too old. */
function programFolder(): string {
  const lack = whyNoRabbitMq();
  if (lack !== undefined) throw new Error(`RabbitMQ can't start: ${lack}.`);
  if (process.env.READERSHIP_TEST_RABBITMQ !== undefined) return process.env.READERSHIP_TEST_RABBITMQ;
  if (!existsSync(join(INSTALLED, 'installed'))) {
    execFileSync('micromamba', ['create', '-yq', '-p', INSTALLED, '-c', 'conda-forge', `rabbitmq-server=${VERSION}`]);
    writeFileSync(join(INSTALLED, 'installed'), '');
  }
  return join(INSTALLED, 'lib/rabbitmq/sbin');
}

/** Starts RabbitMQ on loopback, with an epmd of its own and a throw-away data folder. `settings` join rabbitmq.conf. */
export async function startRabbitMq(settings: readonly string[] = []): Promise<RabbitRig> {
  const programs = programFolder();
  const folder = mkdtempSync(join(tmpdir(), 'readership-rabbitmq-'));
  const [amqpPort, streamPort, httpPort, epmdPort, nodePort] = await Promise.all([
    freePort(),
    freePort(),
    freePort(),
    freePort(),
    freePort(),
  ]);
  const write = (name: string, ...lines: string[]) => {
    writeFileSync(join(folder, name), `${lines.join('\n')}\n`);
    return join(folder, name);
  };
  const env = {
    ...process.env,
    PATH: [join(INSTALLED, 'bin'), process.env.PATH].slice(programs.startsWith(INSTALLED) ? 0 : 1).join(delimiter),
    HOME: folder,
    ERL_EPMD_ADDRESS: '127.0.0.1',
    ERL_EPMD_PORT: String(epmdPort),
    RABBITMQ_NODENAME: 'rig@localhost',
    RABBITMQ_DIST_PORT: String(nodePort),
    RABBITMQ_MNESIA_BASE: join(folder, 'data'),
    RABBITMQ_LOG_BASE: join(folder, 'log'),
    RABBITMQ_ENABLED_PLUGINS_FILE: write('plugins', '[rabbitmq_management,rabbitmq_stream_management].'),
    RABBITMQ_CONFIG_FILE: write(
      'rabbitmq.conf',
      `listeners.tcp.1 = 127.0.0.1:${amqpPort}`,
      `stream.listeners.tcp.1 = 127.0.0.1:${streamPort}`,
      'management.tcp.ip = 127.0.0.1',
      `management.tcp.port = ${httpPort}`,
      'distribution.listener.interface = 127.0.0.1',
      ...settings,
    ),
  };
  // Each leads a process group, since the start script leaves the work to its children.
  const options = { env, cwd: folder, stdio: 'ignore', detached: true } as const;
  const epmd = spawn('epmd', options);
  const server = spawn(join(programs, 'rabbitmq-server'), options);
  const killAll = () => [server, epmd].filter(isRunning).forEach(({ pid }) => process.kill(-Number(pid), 'SIGKILL'));
  process.once('exit', killAll);

  async function stop(): Promise<void> {
    const exits = [server, epmd].filter(isRunning).map((each) => once(each, 'exit'));
    process.off('exit', killAll);
    killAll();
    await Promise.all(exits);
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  }

  const url = `http://127.0.0.1:${httpPort}`;
  await waitUntilUp('RabbitMQ', server, async () => {
    const headers = { authorization: ADMINISTRATOR };
    const { ok } = await fetch(`${url}/api/health/checks/port-listener/${amqpPort}`, { headers });
    if (!ok) throw new Error('It takes no connections yet');
  }).catch(async (error: unknown) => {
    await stop();
    throw error;
  });
  return { url, amqpPort, streamPort, stop };
}

/** Changes something through the management API, as its administrator. */
export async function administer({ url }: RabbitRig, method: string, path: string, body?: object): Promise<void> {
  const headers = { authorization: ADMINISTRATOR, 'content-type': 'application/json' };
  const response = await fetch(`${url}/api/${path}`, { method, headers, body: body ? JSON.stringify(body) : null });
  if (!response.ok) throw new Error(`${method} ${path} gave ${response.status}: ${await response.text()}`);
}

function isRunning({ pid, exitCode, signalCode }: ChildProcess): boolean {
  return pid !== undefined && exitCode === null && signalCode === null;
}
