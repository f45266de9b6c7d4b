import type { Db } from '@/lib/adapters/db/db';
import { unknownSubject } from '@/lib/features/schemas/load-subject';
import type { Subject } from '@/lib/generated/sqlite/client';

/** The subject's row alone, with none of its versions parsed. */
export async function requireSubject(db: Db, env: string, name: string): Promise<Subject> {
  const subject = await db.subject.findUnique({ where: { env_name: { env, name } } });
  if (subject) return subject;
  throw await unknownSubject(db, env, name);
}
