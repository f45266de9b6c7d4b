import { z } from 'zod';
import { type Db, fromJson } from '@/lib/adapters/db/db';
import type { PoisonCause } from '@/lib/domain/topics/follow-poison';
import type { KnownVersion } from '@/lib/domain/topics/record-kind';
import { environmentOf } from '@/lib/features/context';
import { name } from '@/lib/features/inputs';
import { DAY_MS, describeDeadLetters } from '@/lib/features/topics/describe-dead-letters';
import { query } from '@/lib/features/use-case';
import { findGaps } from './find-gaps';

const SHOWN = 5;
const POISON_IS_NEW_FOR_MS = 7 * DAY_MS;

export const getOverview = query({
  summary: 'New poison, dead-letter growth, gaps in the evidence, and how far setting up has come',
  permission: 'read',
  input: z.object({ env: name }),
  async run(reading, { env }) {
    const { db, now } = reading;
    const environment = environmentOf(reading, env);
    const since = (age: number) => ({ gt: new Date(now.getTime() - age) });
    const poisoned = { env, OR: [{ foundAt: since(POISON_IS_NEW_FOR_MS) }, { stuck: { not: null } }] };
    const growing = { env, grewAt: since(DAY_MS) };
    const poison = await db.poisonWatch.findMany({
      where: poisoned,
      orderBy: [{ stuck: { sort: 'asc', nulls: 'last' } }, { foundAt: 'desc' }],
      take: SHOWN,
    });
    const deadLetters = await db.deadLetterWatch.findMany({ where: growing, orderBy: { grewAt: 'desc' }, take: SHOWN });
    return {
      /** Found in the last week, or with a group stuck on it. */
      poison: {
        rows: poison.map(({ topic, source, records, foundAt, causes, stuck }) => ({
          topic,
          source,
          records: Number(records),
          foundAt,
          causes: fromJson<PoisonCause[]>(causes).flatMap(({ announced, label }) => (announced ? label : [])),
          stuck: fromJson<string[]>(stuck ?? '[]'),
        })),
        total: await db.poisonWatch.count({ where: poisoned }),
      },
      /** Those that grew in the last day. */
      deadLetters: {
        rows: deadLetters.map((watch) => describeDeadLetters(watch, now)),
        total: await db.deadLetterWatch.count({ where: growing }),
      },
      gaps: await findGaps({ db, environment, now }),
      /** Null once a reader has been declared and a change checked. */
      firstRun: await describeFirstRun(db, env),
    };
  },
});

async function describeFirstRun(db: Db, env: string) {
  const any = { where: { env }, select: { id: true } } as const;
  const declared = ((await db.deployment.findFirst(any)) ?? (await db.claim.findFirst(any))) !== null;
  const checked = (await db.check.findFirst(any)) !== null;
  if (declared && checked) return null;

  const busiest = await db.topicDigest.findMany({
    where: { env, framing: 'registry' },
    orderBy: { groups: 'desc' },
    take: 20,
  });
  const topics = busiest.map(({ name, source, groups, versions }) => {
    const all = fromJson<Omit<KnownVersion, 'schemaId'>[]>(versions);
    const subject = all[0]?.subject;
    return {
      name,
      source,
      groups,
      subject,
      versions: all.flatMap((each) => (each.subject === subject ? each.version : [])),
    };
  });
  const topic = topics.find(({ versions }) => versions.length > 1) ?? topics.find(({ subject }) => subject);
  const live = { env, deleted: false };
  const subject =
    (await db.subject.findFirst({ where: { ...live, name: topic?.subject, versionCount: { gt: 1 } } })) ??
    (await db.subject.findFirst({ where: { ...live, name: topic?.subject } }));
  return {
    subjects: await db.subject.count({ where: { env } }),
    declared,
    checked,
    /** Where to find a first answer: a topic that many groups read, and a subject with a history. */
    topic: topic ?? null,
    subject: subject && { name: subject.name, versions: subject.versionCount },
  };
}
