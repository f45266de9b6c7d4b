import { inBatches } from '@/lib/adapters/db/db';
import { SYSTEM } from '@/lib/domain/access/permissions';
import { groupBy } from '@/lib/domain/group-by';
import type { AuditEvent } from '@/lib/features/audit/append-audit';
import type { Context } from '@/lib/features/context';
import { counting } from '@/lib/features/inventory/deployment-rows';
import { loadRunning, type Scene } from '@/lib/features/inventory/find-running';
import { loadDeadLetterQueues } from '@/lib/features/queues/load-dead-letter-queues';
import { transact } from '@/lib/features/transact';
import type { DeadLetterWatch } from '@/lib/generated/sqlite/client';
import { type Arrival, DAY_MS, HOUR_MS, recentArrivals, type Sender } from './describe-dead-letters';

/** Measures each dead-letter topic and queue. Growth is announced once, and again only after a quiet day. */
export async function watchDeadLetters(context: Context, scene: Scene): Promise<void> {
  const { db, environment, now } = scene;
  const env = environment.name;
  const senders = await loadSenders(scene);
  const sizes = await loadSizes(scene, [...senders.keys()]);
  const stored = new Map((await db.deadLetterWatch.findMany({ where: { env } })).map((row) => [row.topic, row]));
  const queues = await loadDeadLetterQueues(scene, stored);
  for (const [name, queue] of queues) {
    senders.set(name, senders.get(name) ?? queue.readers);
    sizes.set(name, queue);
  }

  const changed: DeadLetterWatch[] = [];
  const events: AuditEvent[] = [];
  for (const [topic, readers] of senders) {
    const old = stored.get(topic);
    const size = sizes.get(topic);
    // A topic that is made at the first failure counts as empty until then.
    if (size === 'unknown' && !old) continue;
    const { depth, ends } = (size === 'unknown' ? old : size) ?? { depth: 0n, ends: 0n };
    const arrived = Math.max(0, Number(ends - (old?.ends ?? ends)));
    const behind = queues.get(topic)?.behind ?? null;
    const next = { env, topic, behind, readers: JSON.stringify(readers), depth, ends };
    if (old?.readers === next.readers && old.behind === behind && old.depth === depth && old.ends === ends) continue;

    const arrivals = JSON.stringify(withArrivals(old ? recentArrivals(old, now) : [], arrived, now));
    changed.push({ ...next, arrivals, since: old?.since ?? now, grewAt: arrived > 0 ? now : (old?.grewAt ?? null) });
    if (arrived > 0 && now.getTime() - (old?.grewAt?.getTime() ?? 0) > DAY_MS) {
      const services = readers.map(({ service }) => service);
      const role =
        behind === null ? `the dead-letter topic of ${services.join(', ')}` : `a dead-letter queue behind ${behind}`;
      events.push({
        env,
        action: 'dead-letters.grew',
        summary: `Found that ${topic}, ${role}, grew by ${arrived} to ${depth}`,
        details: {
          topic: behind ?? topic,
          growth: arrived,
          depth,
          services,
          teams: [...new Set(readers.flatMap(({ team }) => team ?? []))],
        },
      });
    }
  }

  const outdated = [...stored.keys()].filter((topic) => !senders.has(topic)).concat(changed.map(({ topic }) => topic));
  if (outdated.length === 0) return;
  await transact(context, SYSTEM, async ({ tx, audit }) => {
    for (const batch of inBatches(outdated))
      await tx.deadLetterWatch.deleteMany({ where: { env, topic: { in: batch } } });
    for (const data of inBatches(changed)) await tx.deadLetterWatch.createMany({ data });
    events.forEach(audit);
  });
}

function withArrivals(arrivals: Arrival[], records: number, now: Date): Arrival[] {
  if (records === 0) return arrivals;
  const hours = new Map(arrivals);
  const hour = now.getTime() - (now.getTime() % HOUR_MS);
  return [...hours.set(hour, (hours.get(hour) ?? 0) + records)];
}

async function loadSenders(scene: Scene): Promise<Map<string, Sender[]>> {
  const deployments = await scene.db.deployment.findMany({
    where: { ...counting(scene), serviceVersion: { manifest: { contains: '"deadLetter"' } } },
    select: { id: true },
  });
  const running = await loadRunning(
    scene,
    deployments.map(({ id }) => id),
  );
  const routes = running.flatMap(({ party: { service, team }, bindings }) =>
    bindings.flatMap(({ deadLetter }) => (deadLetter === undefined ? [] : { deadLetter, service, team })),
  );
  return new Map(
    [...groupBy(routes, ({ deadLetter }) => deadLetter)].map(([topic, all]) => [
      topic,
      [...groupBy(all, ({ service }) => service).values()].map(([{ service, team }]) => ({ service, team })),
    ]),
  );
}

type Size = Pick<DeadLetterWatch, 'depth' | 'ends'> | 'unknown';

/** A topic that no log has is left out, provided that every log has been read. */
async function loadSizes({ db, environment }: Scene, names: readonly string[]): Promise<Map<string, Size>> {
  const env = environment.name;
  const unheard = await db.sourceStatus.count({ where: { env, source: { not: 'registry' }, evidenceAt: null } });
  const sizes = new Map<string, Size>(unheard > 0 ? names.map((name) => [name, 'unknown']) : []);
  for (const batch of inBatches(names)) {
    const topics = await db.topic.findMany({
      where: { env, name: { in: batch } },
      select: { name: true, partitions: { select: { startOffset: true, endOffset: true, problem: true } } },
    });
    for (const [name, namesakes] of groupBy(topics, (topic) => topic.name)) {
      const partitions = namesakes.flatMap((topic) => topic.partitions);
      const sum = (end: 'startOffset' | 'endOffset') => partitions.reduce((all, partition) => all + partition[end], 0n);
      const isKnown = partitions.length > 0 && partitions.every((each) => each.problem === null || each.endOffset > 0n);
      sizes.set(name, isKnown ? { depth: sum('endOffset') - sum('startOffset'), ends: sum('endOffset') } : 'unknown');
    }
  }
  return sizes;
}
