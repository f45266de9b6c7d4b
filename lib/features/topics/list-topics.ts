import { z } from 'zod';
import { fromJson } from '@/lib/adapters/db/db';
import { FRAMING_WORDS, type KnownVersion, type TopicFraming } from '@/lib/domain/topics/record-kind';
import { environmentOf } from '@/lib/features/context';
import { name, pageOf, paging, search } from '@/lib/features/inputs';
import { query } from '@/lib/features/use-case';
import type { Prisma } from '@/lib/generated/sqlite/client';

const FILTERS = {
  poison: { poison: { gt: 0 } },
  unread: { unread: { gt: 0 } },
  unreadable: { problem: { not: null } },
  'no-registry': {
    framing: { in: Object.keys(FRAMING_WORDS).filter((each) => each !== 'registry' && each !== 'empty') },
  },
} satisfies Record<string, Prisma.TopicDigestWhereInput>;

export const listTopics = query({
  summary: 'List the topics, each with the versions that it retains and how much of it has been read',
  permission: 'read',
  input: z.object({
    env: name,
    search,
    only: z.enum(['poison', 'unread', 'unreadable', 'no-registry']).optional(),
    sort: z.enum(['name', 'records']).default('name'),
    ...paging,
  }),
  async run(reading, { env, search, only, sort, ...page }) {
    const { db } = reading;
    environmentOf(reading, env);
    const where = {
      env,
      ...(search && { searchText: { contains: search.toLowerCase() } }),
      ...(only && FILTERS[only]),
    };
    const digests = await db.topicDigest.findMany({
      where,
      omit: { topicId: true, env: true, searchText: true, revision: true },
      orderBy: sort === 'name' ? [{ name: 'asc' }, { source: 'asc' }] : [{ records: 'desc' }, { topicId: 'desc' }],
      ...pageOf(page),
    });
    const topic = { in: digests.map((digest) => digest.name) };
    const deadLetters = await db.deadLetterWatch.findMany({
      where: { env, topic, behind: null },
      select: { topic: true },
    });
    const routers = await db.topic.findMany({ where: { env, name: topic, onlyRoutes: true } });
    const rows = digests.map((digest) => ({
      ...digest,
      records: Number(digest.records),
      poison: Number(digest.poison),
      framing: digest.framing as TopicFraming,
      versions: fromJson<(Omit<KnownVersion, 'schemaId'> & { count: number })[]>(digest.versions),
      /** Where it retains nothing and passes messages on to queues: their subjects. */
      routes: fromJson<string[] | null>(
        routers.find(({ name, source }) => name === digest.name && source === digest.source)?.carries ?? 'null',
      ),
      takesDeadLetters: deadLetters.some((watch) => watch.topic === digest.name),
    }));
    return {
      rows,
      total: await db.topicDigest.count({ where }),
      /** How many logs have topics. */
      sources: await db.logCoverage.count({ where: { env } }),
    };
  },
});
