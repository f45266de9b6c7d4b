import { groupBy } from '@/lib/domain/group-by';
import { joinExtents } from '@/lib/domain/topics/tally';
import { query } from '@/lib/features/use-case';
import { loadCensus } from './load-census';
import { loadEvidenceAge } from './load-evidence-age';
import { requireTopic, sideInput, sideOf } from './topic-input';

export const getRetained = query({
  summary: 'Which schema ids a topic retains, at which offsets: one row for each partition and id',
  permission: 'read',
  input: sideInput,
  async run(reading, input) {
    const census = await loadCensus(reading.db, await requireTopic(reading, input));
    const records = census.sides[sideOf(input)].tallies
      .filter(({ aborted, kind }) => !aborted && kind.type !== 'tombstone')
      .map((tally) => ({ ...tally, known: census.versionOf(tally) }));
    const rows = groupBy(records, ({ partition, known }) => `${partition} ${known?.subject} ${known?.version}`);

    const spans = [...rows.values()].map((tallies) => {
      const [{ partition, known }] = tallies;
      const { firstOffset, lastOffset, count, exact } = joinExtents(tallies);
      const { schemaId = null, subject = null, version = null } = known ?? {};
      return { partition, schemaId, firstOffset, lastOffset, count: Number(count), exact, subject, version };
    });
    return {
      complete: census.complete,
      spans: spans.sort((a, b) => a.partition - b.partition || Number(a.firstOffset - b.firstOffset)),
      problem: census.problem,
      ...(await loadEvidenceAge(reading, census.row)),
    };
  },
});
