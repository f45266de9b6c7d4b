import type { EnvironmentConfig } from '@/lib/adapters/config/config';
import { inBatches } from '@/lib/adapters/db/db';
import { groupBy } from '@/lib/domain/group-by';
import type { Context } from '@/lib/features/context';
import { isOpenTopic, withOpenTopics } from './payload-access';
import { sampleTopic } from './sample-topic';

/** No topic is begun after the first of these, and none is waited for after the second. */
const LIMITS_MS = { begin: 3000, wait: 10_000 };

/** The sync's step: samples the topics whose payloads are turned on, those that have waited longest first. */
export async function sampleTopics(context: Context, environment: EnvironmentConfig): Promise<void> {
  const { db } = context;
  const env = environment.name;
  const topics = environment.payloads?.sampleSize
    ? await db.topic.findMany({ where: { env }, select: { id: true, name: true, source: true } })
    : [];
  const open = new Map(topics.filter((topic) => isOpenTopic(environment, topic)).map((topic) => [topic.id, topic]));

  const samples = await db.topicSample.findMany({ where: { env }, select: { topicId: true, sampledAt: true } });
  for (const closed of inBatches(samples.map(({ topicId }) => topicId).filter((id) => !open.has(id)))) {
    await db.topicSample.deleteMany({ where: { topicId: { in: closed } } });
  }
  const sampledAt = new Map(samples.map((sample) => [sample.topicId, sample.sampledAt.getTime()]));
  const queue = [...open.values()].sort((a, b) => (sampledAt.get(a.id) ?? 0) - (sampledAt.get(b.id) ?? 0));

  for (const [source, own] of groupBy(queue, (topic) => topic.source)) {
    const start = performance.now();
    const scene = { db, environment, now: context.now() };
    await withOpenTopics(scene, { source, deadline: start + LIMITS_MS.wait }, async (read) => {
      for (const topic of own)
        if (performance.now() < start + LIMITS_MS.begin) await sampleTopic(context, environment, topic, read);
    });
  }
}
