import { groupBy } from '@/lib/domain/group-by';
import { pageOf, paging } from '@/lib/features/inputs';
import { query } from '@/lib/features/use-case';
import { loadCensus } from './load-census';
import { loadPoison, nextPoison, type Poison } from './load-poison';
import { loadPositions } from './load-positions';
import { requireTopic, topicInput } from './topic-input';

export const listPoison = query({
  summary: "A topic's poison records by partition and offset, and the groups that will meet them or seem stuck on one",
  permission: 'read',
  input: topicInput.extend(paging),
  async run(reading, input) {
    const { db, now } = reading;
    const census = await loadCensus(db, await requireTopic(reading, input));
    const poison = await loadPoison(db, census);
    const readers = poison.length === 0 ? [] : await loadPositions(db, census);
    const groups = readers.flatMap((reader) => {
      const next = nextPoison(poison, reader, now);
      return next ? { name: reader.group.name, ...next } : [];
    });
    const stuckAt = new Map(groups.filter(({ stuck }) => stuck).map((group) => [group.name, group]));

    const { skip, take } = pageOf(input);
    const all = joinRuns(poison.flatMap(entriesOf));
    const rows = all.slice(skip, skip + take).map(({ span, ...entry }) => {
      const { partition, side, kind, aborted, exact } = span;
      const behind = readers.filter(({ positionIn }) => positionIn(partition).offset <= entry.lastOffset);
      const aheadOf = behind.map(({ group: { name } }) => {
        const at = stuckAt.get(name);
        const stuck =
          at?.partition === partition.number && at.offset >= entry.firstOffset && at.offset <= entry.lastOffset;
        return { name, stuck };
      });
      return { partition: partition.number, ...entry, side, cause: kind.label, aborted, exact, aheadOf };
    });
    return {
      rows,
      total: all.length,
      /** Each with the record that it is stuck on, or else the nearest ahead of it. */
      groups: groups.sort((a, b) => Number(b.stuck) - Number(a.stuck)),
      framing: census.sides.value.framing,
      complete: census.complete,
    };
  },
});

interface Entry {
  span: Poison;
  firstOffset: bigint;
  lastOffset: bigint;
  count: number;
}

/** In order, with an unbroken run of one cause as one entry. */
function joinRuns(entries: Entry[]): Entry[] {
  const isUnbroken = ({ span, firstOffset, lastOffset, count }: Entry) =>
    span.exact && count > lastOffset - firstOffset;
  const sorts = groupBy(entries, ({ span }) => [span.partition.number, span.side, span.kind.key, span.aborted].join());
  const runs: Entry[] = [];
  for (const alike of sorts.values()) {
    let run: Entry | undefined;
    for (const entry of alike) {
      if (run?.lastOffset === entry.firstOffset - 1n && isUnbroken(run) && isUnbroken(entry)) {
        run.lastOffset = entry.lastOffset;
        run.count += entry.count;
      } else runs.push((run = entry));
    }
  }
  return runs.sort(
    (a, b) => a.span.partition.number - b.span.partition.number || Number(a.firstOffset - b.firstOffset),
  );
}

/** One entry for each record whose offset is kept, and one for the rest of the span. */
function entriesOf(span: Poison): Entry[] {
  const { offsets, firstOffset, lastOffset } = span;
  const listed = offsets.map((offset) => ({ span, firstOffset: offset, lastOffset: offset, count: 1 }));
  const count = Number(span.count) - offsets.length;
  if (count <= 0) return listed;
  const from = count === 1 && span.exact ? lastOffset : (offsets.at(-1) ?? firstOffset - 1n) + 1n;
  return [...listed, { span, firstOffset: from, lastOffset, count }];
}
