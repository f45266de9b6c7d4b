import { fromJson } from '@/lib/adapters/db/db';
import { groupBy } from '@/lib/domain/group-by';
import { distinctKinds } from '@/lib/domain/topics/record-kind';
import { environmentOf } from '@/lib/features/context';
import { pageOf, paging } from '@/lib/features/inputs';
import { query } from '@/lib/features/use-case';
import { loadAnswerers } from './load-answerers';
import { loadCensus } from './load-census';
import { loadPoison, nextPoison } from './load-poison';
import { loadPositions } from './load-positions';
import { requireTopic, sideInput, sideOf } from './topic-input';

export const listTopicGroups = query({
  summary: "The groups on a topic: each one's lag, members and owner, and what lies ahead of it",
  permission: 'read',
  input: sideInput.extend(paging),
  async run(reading, input) {
    const { db, now } = reading;
    const census = await loadCensus(db, await requireTopic(reading, input));
    const positions = await loadPositions(db, census, pageOf(input));
    const scene = { db, environment: environmentOf(reading, input.env), now };
    const answererOf = await loadAnswerers(scene, input.topic, positions);
    const poison = await loadPoison(db, census);
    const records = census.sides[sideOf(input)].tallies.filter(
      ({ kind }) => !['poison', 'tombstone'].includes(kind.type),
    );
    const recordsOf = groupBy(records, ({ partition }) => partition);

    const rows = positions.map((reader) => {
      const { name, state, members, clientIds, problem } = reader.group;
      const places = census.partitions.map((partition) => ({ partition, ...reader.positionIn(partition) }));
      const ahead = places.flatMap(({ partition, offset }) =>
        (recordsOf.get(partition.number) ?? []).filter(({ lastOffset }) => lastOffset >= offset),
      );
      const reset = places.flatMap(({ partition, reset }) => (reset && partition.to > 0n ? reset : []));
      return {
        name,
        state,
        members,
        clientIds: fromJson<string[]>(clientIds),
        problem,
        movedAt: reader.movedAt,
        ...answererOf(name),
        lag: reader.lag,
        /** The partitions in which it counts as standing at the start, by cause. */
        resets: [...groupBy(reset, (why) => why)].map(([why, { length }]) => ({ why, partitions: length })),
        ahead: distinctKinds(ahead),
        unreadAhead: places.some(
          ({ partition, offset }) => partition.problem !== null || partition.unread.some(({ to }) => to > offset),
        ),
        poison: nextPoison(poison, reader, now) ?? null,
      };
    });
    return { rows, total: await db.groupPosition.count({ where: { topicId: census.row.id } }) };
  },
});
