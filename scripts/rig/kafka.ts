import { type ChildProcess, execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { fetchMavenLibraries } from './maven';

const run = promisify(execFile);
const VERSION = '4.4.0';
const CLUSTER_ID = 'UmVhZGVyc2hpcFJpZzAwMQ';

export interface KafkaOptions {
  /** The first broker's port. A free one by default. */
  port?: number;
  brokerCount?: number;
  /** Turns on ACLs, and adds TLS and SASL listeners to the first broker. `brokers` stay the administrator's. */
  secured?: boolean;
  properties?: Record<string, string>;
}

export interface KafkaRig {
  brokers: string[];
  /**
   * With `secured`. Users `reader` and `stranger` have the password `secret`; `certificate` and `key` are PEM files
   * that serve the broker and a client (`CN=rig`) alike.
   */
  secure: { saslBrokers: string[]; tlsBrokers: string[]; certificate: string; key: string };
  /** Stops one broker, hands its data folder to `whileDown`, and starts it again. */
  restart(index: number, whileDown: (dataFolder: string) => Promise<void>): Promise<void>;
  stop(): Promise<void>;
}

/** The class path of the broker, its Java clients and its console tools. */
export async function kafkaClassPath(): Promise<string> {
  const libraries = await fetchMavenLibraries(`kafka-${VERSION}`, [
    `org.apache.kafka:kafka_2.13:${VERSION}`,
    `org.apache.kafka:kafka-tools:${VERSION}`,
    'org.slf4j:slf4j-simple:1.7.36',
  ]);
  return join(libraries, '*');
}

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

/** Starts Apache Kafka on loopback, with a throw-away data folder. */
export async function startKafka(options: KafkaOptions = {}): Promise<KafkaRig> {
  const classPath = await kafkaClassPath();
  const folder = await mkdtemp(join(tmpdir(), 'readership-kafka-'));
  const address = async (port?: number) => `127.0.0.1:${port ?? (await freePort())}`;
  const [controller, sasl, tls] = await Promise.all([address(), address(), address()]);
  const brokers = await Promise.all(
    Array.from({ length: options.brokerCount ?? 1 }, (_, index) => address(index === 0 ? options.port : undefined)),
  );
  const secure = {
    saslBrokers: [sasl],
    tlsBrokers: [tls],
    certificate: join(folder, 'cert.pem'),
    key: join(folder, 'key.pem'),
  };

  const processes: ChildProcess[] = [];
  const killAll = () => processes.forEach((child) => child.kill('SIGKILL'));
  process.on('exit', killAll);
  const stop = async () => {
    process.off('exit', killAll);
    await Promise.all(processes.map((child) => end(child, 'SIGKILL')));
    await rm(folder, { recursive: true, force: true });
  };
  const launch = async (index: number) => {
    const java = ['-Xmx512m', '-XX:+UseSerialGC', '-cp', classPath, 'kafka.Kafka', `${index}.properties`];
    const child = spawn('java', java, { cwd: folder, stdio: ['ignore', 'ignore', 'pipe'] });
    processes[index] = child;
    await started(child);
  };

  try {
    if (options.secured) await makeCertificate(folder);
    await Promise.all(
      brokers.map(async (broker, index) => {
        const listeners = [`PLAINTEXT://${broker}`];
        if (index === 0) listeners.push(`CONTROLLER://${controller}`);
        if (index === 0 && options.secured) listeners.push(`SASL_SSL://${sasl}`, `SSL://${tls}`);
        const properties = {
          ...QUICK_BROKER,
          ...(options.secured && SECURED_BROKER),
          'process.roles': index === 0 ? 'broker,controller' : 'broker',
          'node.id': index + 1,
          'controller.quorum.voters': `1@${controller}`,
          listeners: listeners.join(','),
          'log.dirs': `data-${index}`,
          ...options.properties,
        };
        const lines = Object.entries(properties).map(([name, value]) => `${name}=${value}\n`);
        await writeFile(join(folder, `${index}.properties`), lines.join(''));
        const format = ['kafka.tools.StorageTool', 'format', '-t', CLUSTER_ID, '-c', `${index}.properties`];
        const users = options.secured && index === 0 ? SCRAM_USERS.flatMap((user) => ['--add-scram', user]) : [];
        await run('java', ['-XX:TieredStopAtLevel=1', '-cp', classPath, ...format, ...users], { cwd: folder });
        await launch(index);
      }),
    );
  } catch (error) {
    await stop();
    throw error;
  }

  return {
    brokers,
    secure,
    stop,
    async restart(index, whileDown) {
      await end(processes[index], 'SIGTERM');
      await whileDown(join(folder, `data-${index}`));
      await launch(index);
    },
  };
}

function started(child: ChildProcess): Promise<void> {
  return new Promise((resolve, reject) => {
    let log = '';
    const watch = (chunk: Buffer) => {
      log = log.slice(-4000) + chunk.toString();
      if (!log.includes('Kafka Server started')) return;
      child.stderr?.off('data', watch).resume();
      resolve();
    };
    child.stderr?.on('data', watch);
    child.once('error', reject).once('exit', () => reject(new Error(`Kafka did not start:\n${log}`)));
  });
}

async function end(child: ChildProcess | undefined, signal: NodeJS.Signals): Promise<void> {
  if (child?.kill(signal)) await once(child, 'exit');
}

async function makeCertificate(folder: string): Promise<void> {
  const request = 'req -x509 -newkey rsa:2048 -nodes -days 2 -subj /CN=rig -addext subjectAltName=IP:127.0.0.1';
  await run('openssl', `${request} -keyout key.pem -out cert.pem`.split(' '), { cwd: folder });
  const parts = await Promise.all(['key.pem', 'cert.pem'].map((name) => readFile(join(folder, name))));
  await writeFile(join(folder, 'keystore.pem'), Buffer.concat(parts));
}

/** Internal topics fit one broker, and retention and compaction act within a second. */
const QUICK_BROKER = {
  'controller.listener.names': 'CONTROLLER',
  'listener.security.protocol.map': 'PLAINTEXT:PLAINTEXT,CONTROLLER:PLAINTEXT,SASL_SSL:SASL_SSL,SSL:SSL',
  'auto.create.topics.enable': false,
  'offsets.topic.replication.factor': 1,
  'offsets.topic.num.partitions': 1,
  'transaction.state.log.replication.factor': 1,
  'transaction.state.log.min.isr': 1,
  'transaction.state.log.num.partitions': 1,
  'share.coordinator.state.topic.replication.factor': 1,
  'share.coordinator.state.topic.min.isr': 1,
  'share.coordinator.state.topic.num.partitions': 1,
  'group.initial.rebalance.delay.ms': 0,
  'log.initial.task.delay.ms': 100,
  'log.retention.check.interval.ms': 500,
  'log.cleaner.backoff.ms': 200,
  'log.cleaner.dedupe.buffer.size': 8 * 1024 * 1024,
  'log.segment.delete.delay.ms': 100,
};

const SCRAM_USERS = ['256', '512'].map((bits) => `SCRAM-SHA-${bits}=[name=reader,password=secret]`);

const SECURITY = 'org.apache.kafka.common.security';
const SECURED_BROKER = {
  'authorizer.class.name': 'org.apache.kafka.metadata.authorizer.StandardAuthorizer',
  'super.users': 'User:ANONYMOUS',
  'sasl.enabled.mechanisms': 'PLAIN,SCRAM-SHA-256,SCRAM-SHA-512,OAUTHBEARER',
  'listener.name.sasl_ssl.plain.sasl.jaas.config': `${SECURITY}.plain.PlainLoginModule required user_reader="secret" user_stranger="secret";`,
  'listener.name.sasl_ssl.scram-sha-256.sasl.jaas.config': `${SECURITY}.scram.ScramLoginModule required;`,
  'listener.name.sasl_ssl.scram-sha-512.sasl.jaas.config': `${SECURITY}.scram.ScramLoginModule required;`,
  'listener.name.sasl_ssl.oauthbearer.sasl.jaas.config': `${SECURITY}.oauthbearer.OAuthBearerLoginModule required unsecuredLoginStringClaim_sub="rig";`,
  'ssl.keystore.type': 'PEM',
  'ssl.keystore.location': 'keystore.pem',
  'ssl.truststore.type': 'PEM',
  'ssl.truststore.location': 'cert.pem',
  'listener.name.ssl.ssl.client.auth': 'required',
};
