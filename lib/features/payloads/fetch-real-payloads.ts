import { greatest, least } from '@/lib/domain/census/coverage';
import type { Payload } from '@/lib/domain/payloads/payload';
import type { TopicEvidence } from '@/lib/domain/verdict/evidence';
import type { Scene } from '@/lib/features/inventory/find-running';
import type { Ruled } from '@/lib/features/reviews/rule-on-proposal';
import { oldestRetained, type RealPayloads } from './check-payloads';
import { openRecords } from './open-records';
import { withOpenTopics } from './payload-access';

const DEADLINE_MS = 8000;
const RECORDS = 20n;

/** A few records of each version that the checks need, from where the census last saw them. */
export async function fetchRealPayloads(
  scene: Scene,
  { env, subject, base, registered, evidence }: Ruled,
  topics: readonly TopicEvidence[],
): Promise<RealPayloads & { problems: string[] }> {
  const deadline = performance.now() + DEADLINE_MS;
  const problems = new Set<string>();
  const places = topics.flatMap((topic) =>
    topic.partitions.flatMap((partition) => partition.spans.map((span) => ({ ...span, topic, partition }))),
  );

  async function fetchOne(version: number | undefined, end: 'oldest' | 'newest'): Promise<Payload[]> {
    const direction = end === 'oldest' ? 1 : -1;
    const [place] = places
      .filter((each) => version !== undefined && each.version === version)
      .sort((a, b) => direction * (a.lastTime - b.lastTime || Number(a.firstOffset - b.firstOffset)));
    if (!place) return [];
    const { topic, partition, firstOffset, lastOffset } = place;
    const from = end === 'oldest' ? firstOffset : greatest(partition.startOffset, lastOffset + 1n - RECORDS);
    const { records, problem } = await withOpenTopics(scene, { source: topic.source, deadline }, (read) =>
      read(topic.name, [{ partition: partition.number, from, to: least(from + RECORDS, partition.endOffset) }]),
    );
    if (problem !== undefined) problems.add(`${topic.name}: ${problem}`);
    const opened = [...(await openRecords(scene.db, env, records, topic.side)).values()].filter(({ versions }) =>
      versions.some((each) => each.subject === subject && each.version === version),
    );
    if (opened.some(({ payload }) => !payload))
      problems.add(`Some records of v${version} don't decode even with v${version}, and are left out.`);
    return opened.flatMap(({ payload }) => payload ?? []);
  }

  const recent = new Map<number, Payload[]>();
  const oldest = await fetchOne(oldestRetained(evidence), 'oldest');
  for (const version of new Set([base, registered].flatMap((each) => each?.version ?? []))) {
    recent.set(version, await fetchOne(version, 'newest'));
  }
  return { oldest, recent, problems: [...problems] };
}
