import { type Db, fromJson } from '@/lib/adapters/db/db';
import type { ContractEvidence } from '@/lib/domain/contracts/check-contract';

/** The topics that hold a subject's records, or that its name points to. */
export async function loadTopics(db: Db, env: string, subject: string): Promise<ContractEvidence['topics']> {
  const topics = await db.topic.findMany({
    where: { subjects: { some: { env, subject } } },
    select: { name: true, config: true },
    orderBy: { name: 'asc' },
  });
  return topics.map(({ name, config }) => ({ name, config: fromJson(config) }));
}
