import { ensureTeams } from '@/lib/features/access/teams';
import { environmentOf } from '@/lib/features/context';
import type { StoredReview } from '@/lib/features/reviews/stored-review';
import type { Transaction } from '@/lib/features/transact';
import type { ContractRevision } from '@/lib/generated/sqlite/client';
import { CONTRACTS_LOCK, ownershipOf } from './assign-owners';
import { loadContractFacts } from './load-contract';

/** Once a contract's review is approved, puts its contract in force, unless a later edit has taken its place. */
export async function applyContractReview(
  transaction: Transaction,
  { env, subject, kind, state, payload }: Pick<StoredReview, 'env' | 'subject' | 'kind' | 'state' | 'payload'>,
): Promise<void> {
  if (kind !== 'contract' || state !== 'approved' || payload === null) return;
  await transaction.lock(CONTRACTS_LOCK, env);
  const waiting = await transaction.tx.contractRevision.findFirst({
    where: { env, subject, state: 'proposed', contract: payload },
  });
  if (waiting) await putInForce(transaction, waiting);
}

export async function putInForce(
  transaction: Transaction,
  { id, env, subject, revision, owner, changes }: ContractRevision,
): Promise<void> {
  const { tx, now, audit } = transaction;
  await tx.contractRevision.updateMany({ where: { env, subject, state: 'in-force' }, data: { state: 'replaced' } });
  await tx.contractRevision.update({ where: { id }, data: { state: 'in-force', enactedAt: now } });

  const { metadata } = await loadContractFacts(tx, env, subject);
  const team = ownershipOf(environmentOf(transaction, env), subject, { owner, metadata })?.team ?? null;
  if (team !== null) await ensureTeams(tx, [team]);
  await tx.subject.updateMany({ where: { env, name: subject }, data: { owner: team } });
  audit({
    action: 'contract.changed',
    env,
    subject,
    summary: `Put revision ${revision} of the contract for ${subject} in force`,
    details: { revision, changes: JSON.parse(changes) as unknown },
  });
}
