import { z } from 'zod';
import { Failure } from '@/lib/domain/failure';
import { groupBy } from '@/lib/domain/group-by';
import { drawBar } from '@/lib/domain/topics/draw-bar';
import { offsetAxis, timeAxis, timeRangeOf } from '@/lib/domain/topics/map-axis';
import { distinctKinds } from '@/lib/domain/topics/record-kind';
import { name, pageOf, paging } from '@/lib/features/inputs';
import { query } from '@/lib/features/use-case';
import { loadCensus } from './load-census';
import { loadPoison } from './load-poison';
import { loadPositions } from './load-positions';
import { requireTopic, sideInput, sideOf } from './topic-input';

/** Beyond this many partitions, bars are too thin for more than one group's markers. */
const ROOMY_PARTITIONS = 24;
/** One for each letter. */
const MOST_MARKED_GROUPS = 26;

export const getRetentionMap = query({
  summary: "A bar for each of a topic's partitions: its kinds of record, poison, unread ranges and groups' positions",
  permission: 'read',
  input: sideInput.extend({
    by: z.enum(['offset', 'time']).default('offset'),
    group: name.optional().describe('Mark this group alone.'),
    page: paging.page,
    pageSize: paging.pageSize.default(500),
  }),
  async run(reading, input) {
    const { db, now } = reading;
    const side = sideOf(input);
    const census = await loadCensus(db, await requireTopic(reading, input));
    const { skip, take } = pageOf(input);
    const shown = census.partitions.slice(skip, skip + take);
    const rows = await db.span.findMany({
      where: { partitionId: { in: shown.map(({ id }) => id) }, side },
      omit: { id: true, blockStart: true, inHeaders: true, aborted: true, offsets: true },
    });
    const spans = rows.map((row) => ({ ...row, kind: census.sides[side].kindOf(row) }));
    const kinds = distinctKinds(spans);
    const places = new Map(kinds.map(({ key }, index) => [key, index]));
    const spansOf = groupBy(spans, ({ partitionId }) => partitionId);
    const poisonOf = groupBy(
      (await loadPoison(db, census)).filter((span) => span.side === side),
      ({ partition }) => partition,
    );
    const time = input.by === 'time' ? timeRangeOf(spans, now) : undefined;

    const dense = census.partitions.length > ROOMY_PARTITIONS;
    const groups = await loadPositions(db, census, { name: input.group, take: MOST_MARKED_GROUPS });
    if (input.group !== undefined && groups.length === 0) {
      throw new Failure('not-found', `The group "${input.group}" has no position on ${input.topic}.`);
    }
    const marked = dense ? groups.toSorted((a, b) => Number(b.lag - a.lag)).slice(0, 1) : groups;

    const bars = shown.map((partition) => {
      const own = spansOf.get(partition.id) ?? [];
      const sound = own.flatMap(({ kind: { key, type }, ...span }) =>
        type === 'poison' ? [] : { ...span, kind: places.get(key) ?? 0, isTombstones: type === 'tombstone' },
      );
      const axis = time ? timeAxis(time, partition, own) : offsetAxis(partition);
      return {
        partition: partition.number,
        startOffset: partition.from,
        endOffset: partition.to,
        problem: partition.problem,
        ...drawBar({ sound, poison: poisonOf.get(partition) ?? [], unread: partition.unread }, axis),
        /** One for each of `groups`. */
        markers: marked.map(({ positionIn }) => {
          const { offset } = positionIn(partition);
          return { offset, at: axis.ofOffset(offset) };
        }),
      };
    });
    return {
      kinds,
      /** What the bars' ends stand for. Without it they are by offset, as they are where no record has a timestamp. */
      time: time ? { from: new Date(time.from), to: new Date(time.to) } : null,
      dense,
      groups: marked.map(({ group }) => group.name),
      rows: bars,
      total: census.partitions.length,
    };
  },
});
