import { z } from 'zod';
import type { Db } from '@/lib/adapters/db/db';
import { didYouMean } from '@/lib/domain/did-you-mean';
import { Failure } from '@/lib/domain/failure';
import { name } from '@/lib/features/inputs';
import type { Group } from '@/lib/generated/sqlite/client';

export const groupNames = z
  .array(name)
  .min(1)
  .max(500)
  .transform((names) => [...new Set(names)]);

/** A name may have a row in each of several logs. A queue that is no group yet has none, and is accepted too. */
export async function requireGroups(db: Db, env: string, names: readonly string[]): Promise<Group[]> {
  const groups = await db.group.findMany({ where: { env, name: { in: [...names] } } });
  const queues = await db.queue.findMany({ where: { env, name: { in: [...names] } }, select: { name: true } });
  const missing = names.find((each) => ![...groups, ...queues].some((group) => group.name === each));
  if (missing === undefined) return groups;
  const known = (await db.group.findMany({ where: { env }, select: { name: true } })).map((group) => group.name);
  const hint = didYouMean(missing, known) || ' If it is new, run readership sync --wait first.';
  throw new Failure('not-found', `No group "${missing}" has been seen in ${env}.${hint}`);
}
