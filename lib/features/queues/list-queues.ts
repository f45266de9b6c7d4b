import { fromJson } from '@/lib/adapters/db/db';
import { upstreamOf } from '@/lib/domain/queues/queue';
import type { DEAD_LETTER_STATES } from '@/lib/domain/queues/words';
import { environmentOf } from '@/lib/features/context';
import { pageOf, paging } from '@/lib/features/inputs';
import { describeDeadLetters } from '@/lib/features/topics/describe-dead-letters';
import { loadAnswerers } from '@/lib/features/topics/load-answerers';
import { requireTopic, topicInput } from '@/lib/features/topics/topic-input';
import { query } from '@/lib/features/use-case';
import { type LoadedQueue, loadQueues } from './load-queues';

export const listQueues = query({
  summary: "The queues that an exchange feeds: each one's owner, backlog, and dead letters with their depth and growth",
  permission: 'read',
  input: topicInput.extend(paging),
  async run(reading, input) {
    const { db, now } = reading;
    const topic = await requireTopic(reading, input);
    const where = { topicId: topic.id, topic: { onlyRoutes: true } };
    const positions = await db.groupPosition.findMany({
      where,
      include: { group: true },
      orderBy: { group: { name: 'asc' } },
      ...pageOf(input),
    });
    const scene = { db, environment: environmentOf(reading, input.env), now };
    const answererOf = await loadAnswerers(scene, topic.name, positions);
    const queues = await loadQueues(
      db,
      topic,
      positions.map(({ group }) => group.name),
    );
    const watches = await db.deadLetterWatch.findMany({ where: { env: topic.env, behind: { not: null } } });
    const watchOf = new Map(watches.map((watch) => [watch.topic, watch]));

    function deadLettersOf({ name, deadLetterExchange: exchange, deadLetterQueues }: LoadedQueue) {
      const returning = new Set(upstreamOf(name, queues).map((queue) => queue.name));
      const state: keyof typeof DEAD_LETTER_STATES =
        exchange === null ? 'none' : deadLetterQueues.length === 0 ? 'unrouted' : 'routed';
      const targets = deadLetterQueues.map((target) => {
        const watch = watchOf.get(target);
        return {
          name: target,
          /** Null for a stream, and for a queue that can't be counted. */
          depth: queues.get(target)?.depth ?? null,
          /** Its messages can come back with nobody's help. */
          returns: returning.has(target),
          watch: watch ? describeDeadLetters(watch, now) : null,
        };
      });
      return { state, exchange, queues: targets };
    }

    const rows = positions.flatMap(({ group: { name, state, members, clientIds }, subjects }) => {
      const queue = queues.get(name);
      if (!queue) return [];
      return {
        name,
        type: queue.type,
        subjects: fromJson<string[]>(subjects ?? '[]'),
        ...answererOf(name),
        state,
        members,
        clientIds: fromJson<string[]>(clientIds),
        depth: queue.depth,
        /** Nothing in it was published before this. Null where it has never been seen empty. */
        emptyAt: queue.emptyAt,
        deadLetters: deadLettersOf(queue),
      };
    });
    return { rows, total: await db.groupPosition.count({ where }) };
  },
});
