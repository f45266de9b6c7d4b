import { Failure } from '@/lib/domain/failure';
import { groupBy } from '@/lib/domain/group-by';
import { joinExtents } from '@/lib/domain/topics/tally';
import { whole } from '@/lib/features/inputs';
import { query } from '@/lib/features/use-case';
import { loadCensus } from './load-census';
import { loadPositions } from './load-positions';
import { requireTopic, sideInput, sideOf } from './topic-input';

const MOST_GROUPS = 500;

export const getPartition = query({
  summary: "One partition: the offsets of each kind of record, its unread ranges, and each group's offset",
  permission: 'read',
  input: sideInput.extend({ partition: whole }),
  async run(reading, input) {
    const census = await loadCensus(reading.db, await requireTopic(reading, input));
    const partition = census.partitions.find(({ number }) => number === input.partition);
    if (!partition) throw new Failure('not-found', `${input.topic} has no partition ${input.partition}.`);
    const tallies = census.sides[sideOf(input)].tallies.filter((tally) => tally.partition === partition.number);
    const spans = [...groupBy(tallies, ({ kind, aborted }) => `${aborted} ${kind.key}`).values()].map((alike) => {
      const { firstOffset, lastOffset, count, exact } = joinExtents(alike);
      return { kind: alike[0].kind, aborted: alike[0].aborted, firstOffset, lastOffset, count: Number(count), exact };
    });
    const groups = await loadPositions(reading.db, census, { take: MOST_GROUPS });
    return {
      startOffset: partition.from,
      endOffset: partition.to,
      problem: partition.problem,
      unread: partition.unread,
      spans: spans.sort((a, b) => Number(a.firstOffset - b.firstOffset)),
      groups: groups.map(({ group, positionIn }) => {
        const position = positionIn(partition);
        return { name: group.name, ...position, lag: partition.to - position.offset };
      }),
    };
  },
});
