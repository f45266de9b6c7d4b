import { z } from 'zod';
import { formatPath, parsePath } from '@/lib/domain/schema/field-path';
import type { Evidence } from '@/lib/domain/verdict/evidence';
import { environmentOf } from '@/lib/features/context';
import { name } from '@/lib/features/inputs';
import type { Scene } from '@/lib/features/inventory/find-running';
import { unknownSubject } from '@/lib/features/schemas/load-subject';
import type { Reading } from '@/lib/features/use-case';
import { loadEvidence } from './load-evidence';

export const fieldInput = z.object({ env: name, subject: name, path: name });

/** One spelling for each path, so that needless backticks don't make it another field. */
export function plainPath(path: string): string {
  return formatPath(parsePath(path));
}

/** The evidence on a subject that the registry must have. */
export async function requireEvidence(
  { db, config, now }: Pick<Reading, 'config' | 'now'> & Pick<Scene, 'db'>,
  { env, subject }: { env: string; subject: string },
): Promise<Scene & { evidence: Evidence }> {
  const environment = environmentOf({ config }, env);
  const evidence = await loadEvidence(db, environment, subject, now);
  if (evidence.versions.length === 0) throw await unknownSubject(db, env, subject);
  return { db, environment, now, evidence };
}
