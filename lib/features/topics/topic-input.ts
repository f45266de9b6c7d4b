import { z } from 'zod';
import { didYouMean } from '@/lib/domain/did-you-mean';
import { Failure } from '@/lib/domain/failure';
import { environmentOf } from '@/lib/features/context';
import { flag, name } from '@/lib/features/inputs';
import type { Reading } from '@/lib/features/use-case';
import type { Topic } from '@/lib/generated/sqlite/client';

export const topicInput = z.object({
  env: name,
  topic: name,
  source: name.optional().describe('The log, where several hold a topic of this name.'),
});

export const sideInput = topicInput.extend({ keys: flag.default(false).describe('Look at keys in place of values.') });

export function sideOf({ keys }: { keys: boolean }): 'key' | 'value' {
  return keys ? 'key' : 'value';
}

/** The topic of that name in each log that has one, or in the log that was asked for. */
export async function findTopics(
  reading: Reading,
  { env, topic, source }: z.output<typeof topicInput>,
): Promise<[Topic, ...Topic[]]> {
  const { db } = reading;
  environmentOf(reading, env);
  const all = await db.topic.findMany({ where: { env, name: topic }, orderBy: { source: 'asc' } });
  const [first, ...others] = all.filter((row) => source === undefined || row.source === source);
  if (first) return [first, ...others];
  if (all.length > 0) throw new Failure('not-found', `The log "${source}" has no topic "${topic}". ${whereIs(all)}`);

  const names = (await db.topic.findMany({ where: { env }, select: { name: true } })).map((row) => row.name);
  const hint = names.length === 0 ? ' No topic has been synced yet.' : didYouMean(topic, names);
  throw new Failure('not-found', `There is no topic "${topic}" in ${env}.${hint}`);
}

export async function requireTopic(reading: Reading, input: z.output<typeof topicInput>): Promise<Topic> {
  const topics = await findTopics(reading, input);
  if (topics.length === 1) return topics[0];
  throw new Failure('bad-input', `Several logs have a topic "${input.topic}": choose its source. ${whereIs(topics)}`);
}

function whereIs(topics: readonly Topic[]): string {
  return `It is in: ${topics.map(({ source }) => source).join(', ')}.`;
}
