import { placeBindings } from '@/lib/domain/inventory/place-binding';
import { fingerprintOf } from '@/lib/domain/schema/fingerprint';
import type { TopicEvidence } from '@/lib/domain/verdict/evidence';
import { bindingsOfVersion } from '@/lib/features/inventory/deployment-rows';
import type { Scene } from '@/lib/features/inventory/find-running';
import { loadTopicFacts } from '@/lib/features/inventory/load-topic-facts';
import { SchemaShelf } from '@/lib/features/inventory/schema-shelf';
import type { LoadedSubject } from '@/lib/features/schemas/load-subject';
import { loadQueues } from './load-queues';

/** A version that may have been published up to this time. */
type Currency = [version: number, until: number];

/** Fills in the queues of the topics that have them. `groups` may name queues that are not bound there now. */
export async function withBacklogs(
  scene: Scene,
  subject: LoadedSubject | undefined,
  topics: readonly TopicEvidence[],
  groups: readonly string[],
): Promise<TopicEvidence[]> {
  const { db, environment } = scene;
  const filled: TopicEvidence[] = [];
  for (const topic of topics) {
    if (!topic.queues || !subject) {
      filled.push(topic);
      continue;
    }
    const log = { env: environment.name, source: topic.source };
    const queues = [...(await loadQueues(db, log, [...topic.groups.keys(), ...groups])).values()];
    const oldest = queues.reduce((time, { emptyAt }) => Math.min(time, emptyAt?.getTime() ?? time), Infinity);
    const currencies = [
      ...asLatest(subject),
      ...(oldest < Infinity ? await byProducers(scene, subject, topics, oldest) : []),
    ];
    const [whenEmpty, otherwise] = [lastOfEach(currencies), lastOfEach([...currencies, ...inRecords(topics)])];
    const withVersions = queues.map((queue) => {
      const since = queue.emptyAt?.getTime() ?? -Infinity;
      const mayHold = (queue.depth === 0 ? whenEmpty : otherwise)
        .filter(([, time]) => time > since)
        .map(([version]) => version);
      return [queue.name, { ...queue, mayHold }] as const;
    });
    filled.push({ ...topic, queues: new Map(withVersions) });
  }
  return filled;
}

function lastOfEach(currencies: readonly Currency[]): Currency[] {
  return [...new Map(currencies.toSorted(([, a], [, b]) => a - b || 0))];
}

/** A version is current until we first see a later one that stays. A deleted one is, at most until the last change. */
function asLatest({ versions, changedAt }: LoadedSubject): Currency[] {
  return versions.map(({ version, deleted }) => {
    const next = versions.find((each) => each.version > version && !each.deleted);
    return [version, next?.firstSeenAt.getTime() ?? (deleted ? changedAt.getTime() : Infinity)];
  });
}

/** A record may be dated by when we read it, which is after the queues were counted: it can't outweigh a count of 0. */
function inRecords(topics: readonly TopicEvidence[]): Currency[] {
  return topics
    .flatMap(({ partitions }) => partitions.flatMap(({ spans }) => spans))
    .flatMap(({ version, lastTime }): Currency[] => (version === undefined ? [] : [[version, lastTime]]));
}

/** What producers wrote that have stopped since. Those that still run are part of every reader's traffic. */
async function byProducers(
  { db, environment }: Scene,
  { name: subject, versions }: LoadedSubject,
  topics: readonly TopicEvidence[],
  since: number,
): Promise<Currency[]> {
  const { name: env, policy } = environment;
  const names = topics.map(({ name }) => name);
  const mentions = [subject, ...names].map((name) => JSON.stringify(name)).concat('*', '?');
  const deployments = await db.deployment.findMany({
    where: {
      env,
      OR: [
        { undeployedAt: { gt: new Date(since) } },
        { undeployedAt: null, replacedAt: { gt: new Date(since - policy.rollbackWindow) } },
      ],
      serviceVersion: { OR: mentions.map((contains) => ({ manifest: { contains } })) },
    },
    include: { serviceVersion: true },
  });
  if (deployments.length === 0) return [];

  const [facts, shelf] = [await loadTopicFacts(db, env, names), new SchemaShelf(db, env)];
  const currencies: Currency[] = [];
  for (const { serviceVersion, replacedAt, undeployedAt } of deployments) {
    const until = Math.min(
      undeployedAt?.getTime() ?? Infinity,
      (replacedAt?.getTime() ?? Infinity) + policy.rollbackWindow,
    );
    const writes = bindingsOfVersion(serviceVersion, env).filter(({ direction }) => direction === 'write');
    for (const { binding } of placeBindings(writes, subject, facts)) {
      const declared = await shelf.declaredBy(binding, subject);
      if (declared.kind !== 'fixed') continue;
      const fingerprint = fingerprintOf(declared.schema);
      const version = declared.version ?? versions.findLast((each) => each.fingerprint === fingerprint)?.version;
      if (version !== undefined) currencies.push([version, until]);
    }
  }
  return currencies;
}
