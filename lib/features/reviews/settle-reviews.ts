import type { EnvironmentConfig } from '@/lib/adapters/config/config';
import { isClosed, progressOf } from '@/lib/domain/review/review-state';
import { applyContractReview } from '@/lib/features/contracts/apply-contract-review';
import type { Transaction } from '@/lib/features/transact';
import { loadApprovals } from './load-approvals';
import { findReviews, type StoredReview } from './stored-review';

/** Held by whatever changes a subject's reviews, so that two last signers can't each see the other as pending. */
export function lockReviews({ lock }: Transaction, subject: string): Promise<void> {
  return lock('reviews', subject);
}

/** Brings the state of a subject's reviews into line with its sign-offs, in every environment where those count. */
export async function settleReviews(transaction: Transaction, env: string, subject: string): Promise<void> {
  for (const environment of transaction.config.environments) {
    if (environment.name === env || environment.policy.acceptSignOffsFrom.includes(env)) {
      await settleIn(transaction, environment, subject);
    }
  }
}

async function settleIn(transaction: Transaction, environment: EnvironmentConfig, subject: string): Promise<void> {
  const { tx, now, audit } = transaction;
  const env = environment.name;
  const approvals = await loadApprovals(tx, environment, subject);
  for (const review of await findReviews(tx, { where: { env, subject } })) {
    const { id } = review;
    const progress = isClosed(review.state) ? review : progressOf(review, approvals);
    const waitingFor = progress.state === 'open' ? progress.waitingFor : [];
    if (
      waitingFor.toSorted().join() !== review.waitingFor.toSorted().join() ||
      waitingFor.length !== review.waitingFor.length
    ) {
      await tx.reviewWait.deleteMany({ where: { reviewId: id } });
      await tx.reviewWait.createMany({ data: waitingFor.map((team) => ({ reviewId: id, team })) });
    }
    const { state } = progress;
    if (state === review.state) continue;
    await tx.review.update({ where: { id }, data: { state, updatedAt: now } });
    if (state === 'approved') {
      audit({
        action: 'review.approved',
        env,
        subject,
        summary: `Completed review ${id}: all have signed`,
        details: { review: id },
      });
    }
    await applyOutcome(transaction, { ...review, state });
  }
}

async function applyOutcome(transaction: Transaction, review: StoredReview): Promise<void> {
  await applyContractReview(transaction, review);
  const { env, subject, kind, state, version, fingerprint } = review;
  if (kind === 'schema' && version !== null) {
    await transaction.tx.schemaVersion.updateMany({
      where: { env, subject: { name: subject }, version, fingerprint, approval: { not: 'baseline' } },
      data: { approval: state === 'approved' ? 'approved' : 'unreviewed' },
    });
  }
}
