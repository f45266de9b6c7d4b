import { upstreamOf } from '@/lib/domain/queues/queue';
import type { Evidence, QueueEvidence, TopicEvidence } from './evidence';
import type { History } from './history';
import type { Flow } from './traffic';

/** The queues whose messages will come to a group, and the dead ends from which only a person can bring them back. */
export function backlogsOf(
  group: string | undefined,
  { queues }: TopicEvidence,
): Record<'ahead' | 'parked', QueueEvidence[]> {
  if (group === undefined || !queues) return { ahead: [], parked: [] };
  const ahead = new Set(upstreamOf(group, queues));
  const parked = (queues.get(group)?.deadLetterQueues ?? []).flatMap((name) => queues.get(name) ?? []);
  return { ahead: [...ahead], parked: parked.filter((queue) => queue.depth !== 0 && !ahead.has(queue)) };
}

export function flowsOf(queues: readonly QueueEvidence[], { versions }: History): Flow[] {
  return queues.flatMap((queue) =>
    versions
      .filter(({ version }) => queue.mayHold.includes(version))
      .map((written): Flow => ({ written, route: { kind: 'backlog', queue } })),
  );
}

/** The subject's queues that were not empty when last counted. */
export function waitingIn({ topics }: Evidence): QueueEvidence[] {
  return [...new Set(topics.flatMap(({ queues }) => [...(queues?.values() ?? [])]))].filter(({ depth }) => depth !== 0);
}
