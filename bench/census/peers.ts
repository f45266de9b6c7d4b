import { execFile, spawn, spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { promisify } from 'node:util';
import type { Codec } from '@/lib/domain/census/record-batch';
import { kafkaClassPath } from '@/scripts/rig/kafka';
import { type TestKafka, uniqueName } from '@/test/kafka';

export interface Workload {
  topic: string;
  codec: Codec;
  count: number;
  size: number;
}

/** `tally` is the number of records with each of the ids 1, 2 and 3. */
export interface Run {
  seconds: number;
  tally?: number[];
}

export interface JavaPeer {
  produce(workload: Workload): Promise<unknown>;
  consume(workload: Workload): Promise<Run>;
  stop(): void;
}

export async function secondsOf(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

export async function startJavaPeer(brokers: string[]): Promise<JavaPeer> {
  const source = join(import.meta.dirname, 'KafkaPeer.java');
  const quiet = '-Dorg.slf4j.simpleLogger.defaultLogLevel=error';
  const java = spawn('java', [quiet, '-cp', await kafkaClassPath(), source, brokers.join()], {
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  const answers = createInterface(java.stdout)[Symbol.asyncIterator]();
  async function ask(...words: (string | number)[]): Promise<Run> {
    java.stdin.write(`${words.join(' ')}\n`);
    return JSON.parse(String((await answers.next()).value)) as Run;
  }
  return {
    produce: ({ topic, codec, count, size }) => ask('produce', topic, codec, count, size),
    consume: ({ topic }) => ask('consume', topic),
    stop: () => void java.kill(),
  };
}

export const hasKcat = spawnSync('kcat', ['-V']).status === 0;

export async function runKcat(brokers: string[], { topic }: Workload): Promise<Run> {
  const settings = ['fetch.wait.max.ms=10', 'queued.min.messages=10000000', 'queued.max.messages.kbytes=2000000'];
  const args = ['-C', '-b', brokers.join(), '-t', topic, '-o', 'beginning', '-e', '-q', '-f', ''];
  return {
    seconds: await secondsOf(() => promisify(execFile)('kcat', [...args, ...settings.flatMap((each) => ['-X', each])])),
  };
}

/** Timed from the moment that it has joined its group. */
export async function runKafkajs({ client }: TestKafka, { topic, count }: Workload): Promise<Run> {
  const consumer = client.consumer({ groupId: uniqueName('bench'), maxWaitTimeInMs: 10 });
  const tally = [0, 0, 0];
  let start = 0;
  consumer.on(consumer.events.GROUP_JOIN, () => (start = performance.now()));
  await consumer.subscribe({ topic, fromBeginning: true });
  await new Promise<void>((resolve, reject) => {
    consumer.on(consumer.events.CRASH, ({ payload }) => reject(payload.error));
    consumer
      .run({
        autoCommit: false,
        eachBatch({ batch }) {
          for (const { value } of batch.messages) {
            const index = (value?.readInt32BE(1) ?? 0) - 1;
            tally[index] = (tally[index] ?? 0) + 1;
          }
          if (tally.reduce((sum, each) => sum + each) === count) resolve();
          return Promise.resolve();
        },
      })
      .catch(reject);
  });
  const seconds = (performance.now() - start) / 1000;
  await consumer.disconnect();
  return { seconds, tally };
}
