import type { EnvironmentConfig } from '@/lib/adapters/config/config';
import type { Db } from '@/lib/adapters/db/db';
import type { Contract } from '@/lib/domain/contracts/contract';
import { contractAsks } from '@/lib/domain/contracts/contract-asks';
import { withPersonalTags } from '@/lib/domain/contracts/registry-metadata';
import type { Ask } from '@/lib/domain/review/approvals';
import { loadReadership } from '@/lib/features/inventory/load-readership';
import { ownershipOf } from './assign-owners';
import { loadContractFacts } from './load-contract';

/** What must be signed, and by whom today, before this contract replaces the one in force. */
export async function contractAsksFor(
  { db, environment, now }: { db: Db; environment: EnvironmentConfig; now: Date },
  subject: string,
  contract: Contract,
): Promise<Ask[]> {
  const env = environment.name;
  const { written, tagged, metadata } = await loadContractFacts(db, env, subject);
  // Measured on what would hold, so that naming an owner or a field's privacy can't quietly override another source.
  const inEffect = (terms: Contract): Contract => ({
    ...withPersonalTags(terms, tagged),
    owner: ownershipOf(environment, subject, { owner: terms.owner, metadata })?.team,
  });
  return contractAsks({
    before: inEffect(written),
    after: inEffect(contract),
    readers: (await loadReadership(db, environment, subject, now)).readers,
    round: await db.contractRevision.count({
      where: { env, subject, reviewId: { not: null }, enactedAt: { not: null } },
    }),
  });
}
