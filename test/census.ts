import type { Db } from '@/lib/adapters/db/db';
import { parseCoverage, unreadRanges } from '@/lib/domain/census/coverage';

export interface Tally {
  first: bigint;
  last: bigint;
  count: number;
}

/** Adds records to the tally of their kind, such as "0 value id 7". */
export function addToTally(tallies: Record<string, Tally>, kind: string, { first, last, count }: Tally): void {
  const known = tallies[kind] ?? { first, last, count: 0 };
  tallies[kind] = {
    first: first < known.first ? first : known.first,
    last: last > known.last ? last : known.last,
    count: known.count + count,
  };
}

/** What the census has stored of a topic, with its spans added up by partition, side, framing and id. */
export async function storedCensus(db: Db, name: string) {
  const topic = await db.topic.findFirstOrThrow({
    where: { name },
    include: { partitions: { include: { spans: true }, orderBy: { number: 'asc' } } },
  });
  const tallies: Record<string, Tally> = {};
  for (const { number, spans } of topic.partitions) {
    for (const { side, framing, schemaRef, aborted, firstOffset, lastOffset, count } of spans) {
      const kind = [String(number), side, framing, schemaRef, aborted && 'aborted'].filter(Boolean).join(' ');
      addToTally(tallies, kind, { first: firstOffset, last: lastOffset, count: Number(count) });
    }
  }
  const unread = topic.partitions.flatMap(({ coverage, startOffset, endOffset }) =>
    unreadRanges(parseCoverage(coverage), { from: startOffset, to: endOffset }),
  );
  const exact = topic.partitions.every(({ spans }) => spans.every((span) => span.exact));
  return { ...topic, tallies, unread, exact };
}

export async function bytesRead(db: Db): Promise<number> {
  return Number((await db.logUsage.findFirst())?.bytes ?? 0);
}
