import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { stringify } from 'yaml';
import { openDatabase } from '@/lib/adapters/db/open-database';
import { startKafka } from '@/scripts/rig/kafka';
import { startPostgresql } from '@/scripts/rig/postgresql';
import { bytesRead } from '@/test/census';
import { runCli, startCli } from '@/test/cli';
import { connectKafka } from '@/test/kafka';
import { secondsOf, startJavaPeer, type Workload } from './census/peers';

const RUNS = 3;
const BACKLOG: Workload = { topic: 'backlog', codec: 'gzip', count: 24_000_000, size: 100 };

const folder = mkdtempSync(join(tmpdir(), 'readership-bench-'));
const cleanUps: (() => unknown)[] = [() => rmSync(folder, { recursive: true })];
async function started<Server extends { stop(): unknown }>(starting: Promise<Server>): Promise<Server> {
  const server = await starting;
  cleanUps.unshift(() => server.stop());
  return server;
}

try {
  const [{ brokers }, { url }] = [await started(startKafka()), await started(startPostgresql())];
  const kafka = await connectKafka(brokers);
  await kafka.createTopic(BACKLOG.topic, { partitions: 4 }).finally(() => kafka.disconnect());
  await (await started(startJavaPeer(brokers))).produce(BACKLOG);

  mkdirSync(join(folder, 'schemas'));
  const unlimited = { brokers, maxBytesPerSecond: 0, maxBytesPerDay: 0 };
  const bench = { registry: { folder: 'schemas' }, kafka: [unlimited], syncInterval: '0s' };
  writeFileSync(join(folder, 'readership.yaml'), stringify({ environments: { bench } }));
  const host = { cwd: folder, env: { DATABASE_URL: url } };
  const server = await started(startCli(['serve', '--port', '0'], host));
  const token = (await runCli(['token', 'create', 'bench'], host)).stdout.trim();
  const db = await openDatabase({ kind: 'postgresql', url });
  cleanUps.unshift(() => db.$disconnect());

  async function sync(): Promise<void> {
    const env = { READERSHIP_URL: server.url, READERSHIP_TOKEN: token };
    const { code, stdout, stderr } = await runCli(['sync', '--wait'], { env });
    if (code !== 0) throw new Error(`The sync failed: ${stdout}${stderr}`);
  }

  /** The median of whole syncs that read the backlog again, after one that warms up. */
  async function census(): Promise<{ seconds: number; megabytes: number }> {
    await sync();
    const times = [];
    for (let run = 0; run <= RUNS; run++) {
      await db.$transaction([db.topic.deleteMany(), db.logUsage.deleteMany()]);
      times.push(await secondsOf(sync));
      const { _sum } = await db.span.aggregate({ where: { side: 'value' }, _sum: { count: true } });
      if (Number(_sum.count) !== BACKLOG.count) throw new Error(`It counted ${_sum.count} records.`);
    }
    return { seconds: times.slice(1).sort((a, b) => a - b)[RUNS >> 1] ?? NaN, megabytes: (await bytesRead(db)) / 1e6 };
  }

  const one = await census();
  await started(startCli(['worker'], host));
  const two = await census();
  const cell = ({ seconds, megabytes }: typeof one) =>
    `${seconds.toFixed(2)} s (${(megabytes / seconds).toFixed(0)} MB/s)`;
  const ratio = one.seconds / two.seconds;
  const records = `${BACKLOG.count.toLocaleString('en')} × ${BACKLOG.size} B, ${BACKLOG.codec}`;
  console.log('| `sync --wait` on PostgreSQL | Two workers | One worker | Ratio | Target |\n|---|--:|--:|--:|--:|');
  console.log(
    `| ${records} | ${cell(two)} | ${cell(one)} | ${ratio.toFixed(2)}× | over 1×${ratio > 1 ? '' : ' (missed)'} |`,
  );
} finally {
  for (const cleanUp of cleanUps) await cleanUp();
}
