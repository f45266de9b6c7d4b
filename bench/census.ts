import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { inBatches } from '@/lib/adapters/db/db';
import { framed } from '@/lib/adapters/log/snapshot/write-snapshot';
import { type Codec, CODECS } from '@/lib/domain/census/record-batch';
import { startKafka } from '@/scripts/rig/kafka';
import { connectKafka, eventually } from '@/test/kafka';
import { hasKcat, type Run, runKafkajs, runKcat, startJavaPeer, type Workload } from './census/peers';
import { startServer } from './census/server';

const RUNS = 3;
const MOST_MEGABYTES = 300;

interface Scan extends Workload {
  /** How many times as fast as the fastest peer. */
  target?: number;
}

const scan = (codec: Codec, count: number, size: number, target?: number): Scan => {
  return { topic: `${codec}-${count}-${size}`, codec, count, size, target };
};
const BASIC = scan('none', 2_000_000, 100);
const SCANS: Record<string, Scan[]> = {
  basic: [BASIC],
  small: CODECS.filter((codec) => codec !== 'none').map((codec) => scan(codec, 2_000_000, 100, 1.5)),
  large: CODECS.map((codec) => scan(codec, 80_000, 5000, 1)),
  long: [scan('none', 20_000_000, 100, 2)],
};
const PARTS = [...Object.keys(SCANS), 'idle'];
const parts = process.argv.length > 2 ? process.argv.slice(2) : PARTS;
if (!parts.every((part) => PARTS.includes(part))) throw new Error(`The parts are ${PARTS.join(', ')}.`);

const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1] ?? NaN;
const seconds = (value: number) => (Number.isNaN(value) ? 'not run' : `${value.toFixed(2)} s`);
const judged = (target: string, isMet: boolean) => (isMet ? target : `${target} (missed)`);
const row = (...cells: string[]) => console.log(`| ${cells.join(' | ')} |`);

const rig = await startKafka();
const kafka = await connectKafka(rig.brokers);
try {
  const scans = parts.flatMap((part) => SCANS[part] ?? []);
  if (scans.length > 0) await compareScans(scans);
  if (parts.includes('idle')) await measureIdle();
} finally {
  await kafka.disconnect();
  await rig.stop();
}

async function compareScans(scans: Scan[]): Promise<void> {
  const [java, server] = await Promise.all([startJavaPeer(rig.brokers), startServer(rig.brokers)]);
  try {
    row('Records', 'Readership', 'Java', 'kcat', 'kafkajs', 'Ratio', 'Target');
    console.log('|---|--:|--:|--:|--:|--:|--:|');
    for (const each of scans) {
      const { topic, codec, count, size, target } = each;
      await kafka.createTopic(topic, { partitions: 4 });
      await java.produce(each);
      // Both run warm.
      const { tally } = await java.consume(each);
      await server.census(each);
      const timeOf = (run: Run) => {
        if (!isDeepStrictEqual(run.tally ?? tally, tally)) throw new Error(`The tallies of ${topic} differ.`);
        return run.seconds;
      };

      // Taken in turns, so that a busy moment weighs on all. kafkajs is never near the fastest, and runs once.
      const runs = [];
      for (let run = 0; run < RUNS; run++) {
        runs.push({
          idle: await server.sync(),
          ours: timeOf(await server.census(each)),
          java: timeOf(await java.consume(each)),
          kcat: hasKcat ? timeOf(await runKcat(rig.brokers, each)) : NaN,
        });
      }
      const kafkajs = count <= BASIC.count ? timeOf(await runKafkajs(kafka, each)) : NaN;
      const ours = median(runs.map((run) => run.ours)) - median(runs.map((run) => run.idle));
      const peers = [median(runs.map((run) => run.java)), median(runs.map((run) => run.kcat)), kafkajs];
      const ratio = (target ? Math.min(...peers.filter((time) => !Number.isNaN(time))) : kafkajs) / ours;
      row(
        `${count.toLocaleString('en')} × ${size} B, ${codec}`,
        ...[ours, ...peers].map(seconds),
        `${ratio.toFixed(1)}×`,
        target ? judged(`${target}× the fastest`, ratio >= target) : judged('8× kafkajs', ratio >= 8),
      );
    }
    const peak = server.peakMegabytes();
    console.log(
      `\nThe worker's peak memory: ${peak.toFixed(0)} MB; ${judged('under 300 MB', peak < MOST_MEGABYTES)}.\n`,
    );
  } finally {
    java.stop();
    await server.stop();
  }
}

async function measureIdle(): Promise<void> {
  const topics = Array.from({ length: 2000 }, (_, n) => `topic-${n}`);
  for (const batch of inBatches(topics)) {
    await kafka.admin.createTopics({ waitForLeaders: false, topics: batch.map((topic) => ({ topic })) });
    await eventually(() => kafka.admin.fetchTopicMetadata({ topics: batch }));
    await kafka.producer.sendBatch({
      topicMessages: batch.map((topic) => ({ topic, messages: [{ value: framed(1) }] })),
    });
  }
  for (const topic of topics.slice(0, 1000)) await kafka.commit(`group-of-${topic}`, topic, { 0: 1 });

  const server = await startServer(rig.brokers, '1m');
  try {
    const times = [];
    for (let run = 0; run < RUNS; run++) times.push(await server.sync());
    // Long enough to hold one scheduled sync.
    const [before, watched] = [server.cpuSeconds(), 70];
    await sleep(watched * 1000);
    const share = ((server.cpuSeconds() - before) / watched) * 100;
    row('2,000 topics and 1,000 groups', 'Readership', 'Target');
    console.log('|---|--:|--:|');
    row('`readership sync --wait` with nothing new', seconds(median(times)), '');
    row('An idle server that syncs every minute', `${share.toFixed(1)}% of a core`, judged('under 2%', share < 2));
  } finally {
    await server.stop();
  }
}
