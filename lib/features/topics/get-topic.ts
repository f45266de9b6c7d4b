import { fromJson } from '@/lib/adapters/db/db';
import type { TopicConfig } from '@/lib/domain/census/retention-end';
import { describeRetention } from '@/lib/domain/topics/describe-retention';
import { countRecords } from '@/lib/domain/topics/tally';
import { query } from '@/lib/features/use-case';
import { describeDeadLetters } from './describe-dead-letters';
import { loadCensus, poisonOf } from './load-census';
import { loadEvidenceAge } from './load-evidence-age';
import { countCommitted, summarizeKinds } from './summarize-kinds';
import { findTopics, sideInput, sideOf } from './topic-input';

export const getTopic = query({
  summary: 'A topic: how much of it has been read, its kinds of record, and when the last of each can be gone',
  permission: 'read',
  input: sideInput,
  async run(reading, input) {
    const { db, now } = reading;
    const [row] = await findTopics(reading, input);
    const { env, name, source } = row;
    const census = await loadCensus(db, row);
    const { subjects, offsets, unread, problem, complete, sides } = census;
    const namesakes = await db.topic.findMany({ where: { env, name }, orderBy: { source: 'asc' } });
    const watch = await db.deadLetterWatch.findUnique({ where: { env_topic: { env, topic: name } } });
    return {
      name,
      source,
      /** Every log that has a topic of this name. Unless one is asked for, the answer is about the first. */
      sources: namesakes.map((each) => each.source),
      /** It retains nothing, and passes each message on to queues. */
      onlyRoutes: row.onlyRoutes,
      subjects,
      partitions: census.partitions.length,
      groups: await db.groupPosition.count({ where: { topicId: row.id } }),
      records: Number(countCommitted(census)),
      aborted: Number(countRecords(sides.value.tallies.filter(({ aborted }) => aborted))),
      poison: Number(countRecords(poisonOf(census))),
      offsets,
      unread,
      complete,
      problem,
      retention: describeRetention(fromJson<TopicConfig>(row.config)),
      framing: sides[sideOf(input)].framing,
      kinds: summarizeKinds(census, sideOf(input)),
      /** Where readers send their dead letters to this topic. */
      deadLetters: watch?.behind === null ? describeDeadLetters(watch, now) : null,
      ...(await loadEvidenceAge(reading, row)),
    };
  },
});
