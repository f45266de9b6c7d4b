import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import pino from 'pino';
import { parseConfig } from '@/lib/adapters/config/read-config';
import { openDatabase } from '@/lib/adapters/db/open-database';
import { tableQueue } from '@/lib/adapters/queue/table-queue';
import { catches, falseAlarms } from '@/lib/domain/payloads/sample/simulation.fixture';
import { syncLogs } from '@/lib/features/census/sync-logs';
import { type Context, environmentOf } from '@/lib/features/context';
import { payoutSchema, payoutWriter } from '@/lib/features/payloads/payouts.fixture';
import { sampleTopics } from '@/lib/features/payloads/sample-topics';
import { syncSchemas } from '@/lib/features/schemas/sync-schemas';
import { startKafka } from '@/scripts/rig/kafka';
import { connectKafka } from '@/test/kafka';

const RECORDS = 2_000_000;
const RUNS = 15;
const FIELDS = { changed: 200, quiet: 60 };
const TOPIC = 'payouts';

const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1] ?? NaN;
const judged = (target: string, isMet: boolean) => (isMet ? target : `${target} (missed)`);
const row = (...cells: string[]) => console.log(`| ${cells.join(' | ')} |`);

await measureSampling();
reportSimulation();

async function millisecondsOf(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

async function measureSampling(): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), 'readership-bench-'));
  const subject = join(folder, 'schemas', `${TOPIC}-value`);
  mkdirSync(subject, { recursive: true });
  writeFileSync(join(subject, '1.avsc'), JSON.stringify(payoutSchema()));
  writeFileSync(join(subject, '1.meta.yaml'), 'id: 1');

  const rig = await startKafka();
  const kafka = await connectKafka(rig.brokers);
  const db = await openDatabase({ kind: 'sqlite', folder });
  try {
    await kafka.createTopic(TOPIC, { partitions: 4 });
    const payout = payoutWriter(1);
    const messages = Array.from({ length: 2000 }, (_, n) => ({
      partition: n % 4,
      value: payout(n, { email: 'x'.repeat(80) }),
    }));
    for (let sent = 0; sent < RECORDS; sent += messages.length) await kafka.produce(TOPIC, messages);

    const bench = {
      registry: { folder: join(folder, 'schemas') },
      kafka: [{ brokers: rig.brokers, maxBytesPerSecond: 0, maxBytesPerDay: 0 }],
      payloads: { topics: [TOPIC] },
    };
    const log = pino({ level: 'error' });
    const config = parseConfig({ environments: { bench } });
    const context: Context = { db, config, log, queue: tableQueue(db, log), publicUrl: '', now: () => new Date() };
    const environment = environmentOf(context, 'bench');
    await syncSchemas(context, environment);

    const runs = [];
    for (let run = 0; run < RUNS; run++) {
      await db.$transaction([db.topic.deleteMany(), db.topicSample.deleteMany()]);
      const census = await millisecondsOf(() => syncLogs(context, 'bench'));
      const first = await millisecondsOf(() => sampleTopics(context, environment));
      // As if all of its records had arrived since the last sync.
      await db.topicSample.updateMany({ data: { cursors: '{}' } });
      const later = await millisecondsOf(() => sampleTopics(context, environment));
      const { records } = await db.topicSample.findFirstOrThrow();
      if (records < 1000n) throw new Error(`Only ${records} records were sampled.`);
      runs.push({ census, first, later });
    }

    row(`${RECORDS.toLocaleString('en')} records of 100 B`, 'Census', 'Sampling', 'Speed lost', 'Target');
    console.log('|---|--:|--:|--:|--:|');
    const census = median(runs.map((run) => run.census));
    for (const [kind, name] of [
      ['first', "A topic's first sync"],
      ['later', 'Each later sync'],
    ] as const) {
      const sampling = median(runs.map((run) => run[kind]));
      const lost = (sampling / (census + sampling)) * 100;
      row(
        name,
        `${census.toFixed(0)} ms`,
        `${sampling.toFixed(0)} ms`,
        `${lost.toFixed(1)}%`,
        judged('at most 10%', lost <= 10),
      );
    }
  } finally {
    await Promise.all([db.$disconnect(), kafka.disconnect()]);
    await rig.stop();
    rmSync(folder, { recursive: true });
  }
}

function reportSimulation(): void {
  console.log('\n| Simulated change | Caught | Target |\n|---|--:|--:|');
  for (const { name, caught } of catches(FIELDS.changed)) {
    row(name, `${caught} of ${FIELDS.changed}`, judged('95%', caught >= FIELDS.changed * 0.95));
  }
  console.log('\n| Simulated field with no change | False alarms | Field-days | Target |\n|---|--:|--:|--:|');
  for (const { name, alarms, fieldDays } of falseAlarms(FIELDS.quiet)) {
    row(name, String(alarms), String(fieldDays), judged('under 1 in 1,000', alarms * 1000 < fieldDays));
  }
}
