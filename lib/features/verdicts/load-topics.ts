import { type Db, fromJson, inBatches } from '@/lib/adapters/db/db';
import { parseCoverage, unreadRanges } from '@/lib/domain/census/coverage';
import { retentionEnd, type TopicConfig } from '@/lib/domain/census/retention-end';
import type { Side } from '@/lib/domain/census/span';
import { topicNamedBy } from '@/lib/domain/census/subject-names';
import type { Ending, SpanEvidence, TopicEvidence } from '@/lib/domain/verdict/evidence';
import { resolveSpans, type SpanResolver } from '@/lib/features/census/resolve-spans';

/** Framings that name no schema at all: such a record is poison to every version alike. */
const WITHOUT_ID = ['unframed', 'empty', 'tombstone'];
/** Where the configuration, and no id, says which subject a record is of, one without an id may be of any version. */
const UNLABELLED = { framing: 'unframed', partition: { topic: { carries: { not: '[]' } } } };

/** The topics that hold a subject, and those of these names. */
export async function loadTopics(
  db: Db,
  env: string,
  subject: string,
  names: readonly string[],
): Promise<TopicEvidence[]> {
  const ties = await db.topicSubject.findMany({ where: { env, subject }, select: { topicId: true } });
  const ids = new Set(ties.map(({ topicId }) => topicId));
  for (const batch of inBatches([...new Set(names)])) {
    for (const { id } of await db.topic.findMany({ where: { env, name: { in: batch } }, select: { id: true } }))
      ids.add(id);
  }

  const topics: TopicEvidence[] = [];
  for (const batch of inBatches([...ids])) {
    const rows = await findTopics(db, batch, subject);
    const resolve = await resolveSpans(
      db,
      env,
      rows.flatMap(({ partitions }) => partitions.flatMap(({ spans }) => spans)),
    );
    topics.push(
      // An exchange may have the name of another log's topic, and nothing to do with this subject.
      ...rows
        .filter(({ onlyRoutes, subjects }) => !onlyRoutes || subjects.length > 0)
        .flatMap((row) => sidesOf(row, subject, resolve).map((side) => describeTopic(row, side, subject, resolve))),
    );
  }
  return topics;
}

/** A partition is read before its spans, so a sync in between can make its coverage too small, and never too large. */
function findTopics(db: Db, ids: number[], subject: string) {
  return db.topic.findMany({
    where: { id: { in: ids } },
    orderBy: [{ name: 'asc' }, { source: 'asc' }],
    include: {
      subjects: { where: { subject } },
      groupOffsets: { select: { offsets: true, subjects: true, group: { select: { name: true } } } },
      partitions: {
        orderBy: { number: 'asc' },
        include: {
          spans: { where: { OR: [{ framing: { notIn: WITHOUT_ID } }, UNLABELLED] }, orderBy: { firstOffset: 'asc' } },
        },
      },
    },
  });
}

type TopicRow = Awaited<ReturnType<typeof findTopics>>[number];

function sidesOf({ name, subjects, partitions }: TopicRow, subject: string, resolve: SpanResolver): Side[] {
  const holding = () =>
    partitions
      .flatMap(({ spans }) => spans)
      .filter((span) => resolve(name, span).some((each) => each.subject === subject));
  const sides = new Set((subjects.length > 0 ? subjects : holding()).map(({ side }) => side as Side));
  return sides.size > 0 ? [...sides] : [topicNamedBy(subject)?.side ?? 'value'];
}

function describeTopic(row: TopicRow, side: Side, subject: string, resolve: SpanResolver): TopicEvidence {
  const tie = row.subjects.find((each) => each.side === side);
  const config = fromJson<TopicConfig>(row.config);
  const groups = new Map(
    row.groupOffsets
      .filter(({ subjects }) => subjects === null || fromJson<string[]>(subjects).includes(subject))
      .map(({ group, offsets }) => {
        const committed = Object.entries(fromJson<Record<string, string>>(offsets));
        return [group.name, new Map(committed.map(([partition, offset]) => [Number(partition), BigInt(offset)]))];
      }),
  );

  const partitions = row.partitions.map(({ number, startOffset, endOffset, coverage, problem, spans }) => {
    const committed = [...groups.values()].flatMap((offsets) => offsets.get(number) ?? []);
    const describeSpan = (span: (typeof spans)[number]): SpanEvidence[] => {
      const { firstOffset, lastOffset } = span;
      const versions = resolve(row.name, span);
      const own = versions.find((each) => each.subject === subject);
      // Another event type on the topic is another read.
      if (span.side !== side || lastOffset < startOffset || (!own && versions.some(({ belongs }) => belongs)))
        return [];
      const holdsGroup = committed.some((offset) => offset > firstOffset && offset <= lastOffset);
      return [
        {
          version: own?.version,
          schemaRef: span.schemaRef || span.framing,
          firstOffset,
          lastOffset,
          offsets: holdsGroup ? fromJson<string[]>(span.offsets).map(BigInt) : undefined,
          lastTime: Number(span.lastTime),
          count: Number(span.count),
          goneAt: endingOf(config, span.lastTime),
        },
      ];
    };
    const unread = unreadRanges(parseCoverage(coverage), { from: startOffset, to: endOffset });
    return {
      number,
      startOffset,
      endOffset,
      unread,
      problem: problem ?? undefined,
      spans: spans.filter(({ framing }) => framing !== UNLABELLED.framing).flatMap(describeSpan),
      lastUnlabelled: spans.findLast(({ framing }) => framing === UNLABELLED.framing)?.lastOffset,
    };
  });

  return {
    name: row.name,
    source: row.source,
    side,
    problem: row.problem ?? undefined,
    lastSeen: tie && tie.lastVersion !== null ? { version: tie.lastVersion, time: Number(tie.lastTime) } : undefined,
    idsInHeaders: tie?.idsInHeaders ?? false,
    partitions,
    groups,
    queues: row.onlyRoutes ? new Map() : undefined,
  };
}

function endingOf(config: TopicConfig, lastTime: bigint): Ending {
  const end = retentionEnd(config, lastTime);
  return end.kind === 'at' ? end.earliest : end.kind;
}
