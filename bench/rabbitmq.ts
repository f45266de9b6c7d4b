import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import pino from 'pino';
import { parseConfig } from '@/lib/adapters/config/read-config';
import { openDatabase } from '@/lib/adapters/db/open-database';
import { fetchListings } from '@/lib/adapters/log/rabbitmq/listings';
import { Management } from '@/lib/adapters/log/rabbitmq/management';
import { rabbitConfig } from '@/lib/adapters/log/rabbitmq/rabbitmq-config';
import { tableQueue } from '@/lib/adapters/queue/table-queue';
import { syncEnvironment } from '@/lib/features/sync/sync-environment';
import { administer, startRabbitMq, whyNoRabbitMq } from '@/scripts/rig/rabbitmq';
import { secondsOf } from './census/peers';

const QUEUES = 5000;
const EXCHANGES = 10;
const RUNS = 3;
const TARGET = 2;

const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1] ?? NaN;
const bind = (source: string, destination: string) => ({
  source,
  destination,
  destination_type: 'queue',
  routing_key: `${destination}.#`,
  arguments: {},
});

const lack = whyNoRabbitMq();
if (lack !== undefined) console.log(`RabbitMQ was not measured: ${lack}.`);
else await measure();

async function measure(): Promise<void> {
  const rig = await startRabbitMq();
  const folder = mkdtempSync(join(tmpdir(), 'readership-bench-'));
  const db = await openDatabase({ kind: 'sqlite', folder });
  try {
    const exchanges = Array.from({ length: EXCHANGES }, (_, n) => `events-${n}`);
    const queues = Array.from({ length: QUEUES }, (_, n) => `queue-${n}`);
    for (const name of exchanges) {
      mkdirSync(join(folder, 'schemas', name), { recursive: true });
      writeFileSync(join(folder, 'schemas', name, '1.avsc'), '"string"');
      await administer(rig, 'PUT', `exchanges/%2F/${name}`, { type: 'topic' });
    }
    await administer(rig, 'POST', 'definitions/%2F', {
      queues: queues.map((name, n) => ({
        name,
        durable: true,
        arguments: n === 0 ? {} : { 'x-dead-letter-exchange': '', 'x-dead-letter-routing-key': 'queue-0' },
      })),
      bindings: queues.map((name, n) => bind(`events-${n % EXCHANGES}`, name)),
    });

    const subjects = Object.fromEntries(exchanges.map((exchange) => [exchange, { exchange }]));
    const log = { url: rig.url, username: 'guest', password: 'guest', subjects };
    const bench = { registry: { folder: join(folder, 'schemas') }, rabbitmq: [log] };
    const logger = pino({ level: 'error' });
    const config = parseConfig({ environments: { bench } });
    const context = { db, config, queue: tableQueue(db, logger), log: logger, publicUrl: '', now: () => new Date() };
    const api = new Management(rabbitConfig(String).parse(log));
    const sync = () => secondsOf(() => syncEnvironment.run(context, { env: 'bench' }));

    const times = { listings: [] as number[], first: [] as number[], later: [] as number[] };
    for (let run = 0; run < RUNS; run++) {
      await db.$transaction([db.topic.deleteMany(), db.group.deleteMany(), db.queue.deleteMany()]);
      times.listings.push(await secondsOf(async () => void (await fetchListings(api, '/'))));
      times.first.push(await sync());
      times.later.push(await sync());
    }
    await api.close();
    if ((await db.groupPosition.count()) < QUEUES) throw new Error('The sync missed some queues.');

    const peer = median(times.listings);
    console.log('| 5,000 bound queues | Readership | Fetching the listings | Ratio | Target |\n|---|--:|--:|--:|--:|');
    for (const [label, ours] of [
      ['The first sync', median(times.first)],
      ['A later sync', median(times.later)],
    ] as const) {
      const target = `at most ${TARGET}×${ours / peer <= TARGET ? '' : ' (missed)'}`;
      console.log(
        `| ${label} | ${ours.toFixed(2)} s | ${peer.toFixed(2)} s | ${(ours / peer).toFixed(2)}× | ${target} |`,
      );
    }
  } finally {
    await db.$disconnect();
    await rig.stop();
    rmSync(folder, { recursive: true });
  }
}
