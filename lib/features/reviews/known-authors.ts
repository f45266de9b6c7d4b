import type { Db } from '@/lib/adapters/db/db';
import type { Actor } from '@/lib/domain/access/permissions';

/** The caller's person, and those of the named who have an account. */
export async function knownAuthors(db: Db, actor: Actor, named: readonly string[] = []): Promise<string[]> {
  const emails = [...named, actor.email ?? ''].map((email) => email.trim().toLowerCase());
  const people = await db.user.findMany({ where: { email: { in: emails } }, select: { email: true } });
  return people.map(({ email }) => email);
}

/** The named who have no account. They are kept, since they may get one before the review ends. */
export function strangersAmong(named: readonly string[], known: readonly string[]): string[] {
  return named.map((email) => email.trim().toLowerCase()).filter((email) => email !== '' && !known.includes(email));
}
