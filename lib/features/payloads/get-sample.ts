import { z } from 'zod';
import { fromJson } from '@/lib/adapters/db/db';
import { didYouMean } from '@/lib/domain/did-you-mean';
import { Failure } from '@/lib/domain/failure';
import { type Observation, OBSERVATION_WORDS } from '@/lib/domain/payloads/sample/observation';
import { environmentOf } from '@/lib/features/context';
import { loadContract } from '@/lib/features/contracts/load-contract';
import { name } from '@/lib/features/inputs';
import { query } from '@/lib/features/use-case';
import { isOpenTopic } from './payload-access';

export const getSample = query({
  summary: "What samples of a topic's real records show: breaches of the contract, poison in the body and dead letters",
  permission: 'read',
  /** `source` names the log, where several have the topic. */
  input: z.object({ env: name, topic: name, source: name.optional() }),
  async run(reading, { env, topic, source }) {
    const { db } = reading;
    const environment = environmentOf(reading, env);
    const row = await db.topic.findFirst({ where: { env, name: topic, source }, orderBy: { source: 'asc' } });
    if (!row) {
      const names = (await db.topic.findMany({ where: { env }, select: { name: true } })).map((each) => each.name);
      throw new Failure('not-found', `There is no topic "${topic}" in ${env}.${didYouMean(topic, names)}`);
    }
    const enabled = isOpenTopic(environment, row) && environment.payloads?.sampleSize !== 0;
    const sample = enabled ? await db.topicSample.findUnique({ where: { topicId: row.id } }) : null;
    const observations = fromJson<Observation[]>(sample?.observations ?? '[]').map(({ lastTime, ...each }) => ({
      ...each,
      what: OBSERVATION_WORDS[each.kind],
      lastAt: new Date(lastTime),
    }));

    const promises = [];
    for (const { subject } of await db.fieldSeries.findMany({
      where: { topicId: row.id },
      select: { subject: true },
    })) {
      const { eventId, orderingKey = [] } = await loadContract(db, env, subject);
      const holds = (prefix: string) =>
        !observations.some((each) => each.subject === subject && each.kind.startsWith(prefix));
      if (orderingKey.length > 0)
        promises.push({ subject, promise: `Keys match ${orderingKey.join(', ')}`, holds: holds('key-') });
      if (eventId !== undefined)
        promises.push({ subject, promise: `${eventId} is present, and names one event`, holds: holds('event-id-') });
    }
    return {
      ...{ topic, enabled, promises },
      records: sample?.records ?? 0n,
      sampledAt: sample?.sampledAt ?? null,
      problem: sample?.problem ?? null,
      faults: observations.filter(({ kind }) => kind !== 'dead-letter'),
      deadLetters: observations.filter(({ kind }) => kind === 'dead-letter'),
    };
  },
});
