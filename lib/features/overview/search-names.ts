import { z } from 'zod';
import type { Db } from '@/lib/adapters/db/db';
import { listFields } from '@/lib/domain/schema/find-fields';
import { SchemaError } from '@/lib/domain/schema/schema-error';
import { environmentOf } from '@/lib/features/context';
import { name, search } from '@/lib/features/inputs';
import { loadSchemas } from '@/lib/features/schemas/schema-store';
import { query } from '@/lib/features/use-case';

const OF_EACH_KIND = 8;
const SUBJECTS_OPENED = 30;
const FIELDS_PER_SUBJECT = 5000;

type Named = { name: string }[];

// Written in SQL because Prisma's `contains` ignores case on one database only, and can't put short names first.
export const searchNames = query({
  summary: 'Find subjects, topics, services, fields and reviews by name. "orders total" finds a field of one subject.',
  permission: 'read',
  input: z.object({ env: name, search }),
  async run(reading, { env, search = '' }) {
    const { db } = reading;
    environmentOf(reading, env);
    const words = search.toLowerCase().split(/\s+/);
    const pattern = likePattern(words);
    const reviewId = Number(/^#?(\d{1,9})$/.exec(search)?.[1] ?? 0);

    const subjects = await db.$queryRaw<Named>`
      SELECT name FROM "Subject" WHERE env = ${env} AND lower(name) LIKE ${pattern} ESCAPE '!'
      ORDER BY length(name), name LIMIT ${OF_EACH_KIND}`;
    const topics = await db.$queryRaw<Named>`
      SELECT name FROM "Topic" WHERE env = ${env} AND lower(name) LIKE ${pattern} ESCAPE '!'
      GROUP BY name ORDER BY length(name), name LIMIT ${OF_EACH_KIND}`;
    const services = await db.$queryRaw<Named>`
      SELECT name FROM "Service" WHERE lower(name) LIKE ${pattern} ESCAPE '!'
      ORDER BY length(name), name LIMIT ${OF_EACH_KIND}`;
    const reviews = await db.$queryRaw<{ id: number | bigint; title: string; subject: string }[]>`
      SELECT id, title, subject FROM "Review"
      WHERE env = ${env} AND (id = ${reviewId} OR lower(subject || ' ' || title) LIKE ${pattern} ESCAPE '!')
      ORDER BY id = ${reviewId} DESC, id DESC LIMIT ${OF_EACH_KIND}`;

    return {
      subjects: subjects.map((row) => row.name),
      topics: topics.map((row) => row.name),
      services: services.map((row) => row.name),
      fields: await searchFields(db, env, words),
      reviews: reviews.map((review) => ({ ...review, id: Number(review.id) })),
    };
  },
});

/** Matches text that holds the words in this order. */
function likePattern(words: readonly string[]): string {
  return `%${words.map((word) => word.replace(/[!%_]/g, '!$&')).join('%')}%`;
}

/** The last word is sought in the latest versions' field paths, and any before it in their subjects' names. */
async function searchFields(db: Db, env: string, words: string[]): Promise<{ subject: string; path: string }[]> {
  const sought = words.at(-1) ?? '';
  const candidates = await db.$queryRaw<{ name: string; textHash: string }[]>`
    SELECT s.name, v."textHash" FROM "Subject" s
    JOIN "SchemaVersion" v ON v."subjectId" = s.id AND v.version = s."latestVersion"
    WHERE s.env = ${env} AND lower(s.name) LIKE ${likePattern(words.slice(0, -1))} ESCAPE '!'
      AND s."searchText" LIKE ${likePattern(sought.split('.').slice(-1))} ESCAPE '!'
    ORDER BY s.name LIMIT ${SUBJECTS_OPENED}`;
  const schemas = await loadSchemas(
    db,
    candidates.map(({ textHash }) => textHash),
  );
  return candidates
    .flatMap(({ name: subject, textHash }) => {
      const schema = schemas.get(textHash);
      if (schema === undefined || schema instanceof SchemaError) return [];
      return listFields(schema.model, FIELDS_PER_SUBJECT).map(({ path }) => ({ subject, path }));
    })
    .filter(({ path }) => path.toLowerCase().includes(sought))
    .sort((a, b) => a.path.length - b.path.length)
    .slice(0, OF_EACH_KIND);
}
