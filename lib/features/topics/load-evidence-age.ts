import { environmentOf } from '@/lib/features/context';
import type { Reading } from '@/lib/features/use-case';
import type { Topic } from '@/lib/generated/sqlite/client';

/** When a topic's log was last read. */
export async function loadEvidenceAge(
  reading: Reading,
  { env, source }: Topic,
): Promise<{ evidenceAt: Date | null; stale: boolean }> {
  const status = await reading.db.sourceStatus.findUnique({ where: { env_source: { env, source } } });
  return ageOf(reading, env, status?.evidenceAt ?? null);
}

export function ageOf(
  reading: Reading,
  env: string,
  evidenceAt: Date | null,
): { evidenceAt: Date | null; stale: boolean } {
  const { maxEvidenceAge } = environmentOf(reading, env).policy;
  return { evidenceAt, stale: evidenceAt === null || reading.now.getTime() - evidenceAt.getTime() > maxEvidenceAge };
}
