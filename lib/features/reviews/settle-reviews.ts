import type { EnvironmentConfig } from '@/lib/adapters/config/config';
import { isClosed, isFinished, progressOf, type ReviewState } from '@/lib/domain/review/review-state';
import { teamInWords } from '@/lib/domain/review/review-words';
import type { Context } from '@/lib/features/context';
import { applyContractReview } from '@/lib/features/contracts/apply-contract-review';
import type { Transaction } from '@/lib/features/transact';
import { updateCommits } from './follow-commit';
import { loadApprovals } from './load-approvals';
import { findReviews, sharesFinding, type StoredReview } from './stored-review';

/** Held by whatever changes a subject's reviews, so that two last signers can't each see the other as pending. */
export function lockReviews({ lock }: Transaction, subject: string): Promise<void> {
  return lock('reviews', subject);
}

/** The environments in which a sign-off given in `env` counts. */
export function environmentsAccepting({ config }: Pick<Context, 'config'>, env: string): EnvironmentConfig[] {
  return config.environments.filter(({ name, policy }) => name === env || policy.acceptSignOffsFrom.includes(env));
}

/**
 * Brings the state of a subject's reviews into line with its sign-offs, in every environment where those count. Only a
 * finding that someone has just `disputed`, by a no or by taking back a yes, reopens a finished review.
 */
export async function settleReviews(
  transaction: Transaction,
  env: string,
  subject: string,
  disputed: readonly string[] = [],
): Promise<void> {
  const { tx } = transaction;
  for (const environment of environmentsAccepting(transaction, env)) {
    const approvals = await loadApprovals(tx, environment, subject);
    for (const review of await findReviews(tx, { where: { env: environment.name, subject } })) {
      if (isClosed(review.state) || (isFinished(review) && !sharesFinding(review, disputed))) continue;
      const { state, waitingFor } = progressOf(review, approvals);
      await setWaiting(transaction, review, state === 'open' ? waitingFor : []);
      if (state !== review.state) await setState(transaction, review, state);
    }
    await updateCommits(transaction, environment.name, subject);
  }
}

export async function closeReview(
  transaction: Transaction,
  review: StoredReview,
  state: 'withdrawn' | 'superseded',
  details: { by?: number | undefined; reason?: string } = {},
): Promise<void> {
  const { id, env, subject } = review;
  await setWaiting(transaction, review, []);
  await transaction.tx.review.update({ where: { id }, data: { state, updatedAt: transaction.now } });
  const summary =
    state === 'withdrawn' ? `Withdrew review ${id}: ${details.reason}` : `Replaced the proposal of review ${id}`;
  transaction.audit({ action: `review.${state}`, env, subject, summary, details: { review: id, ...details } });
}

async function setWaiting(
  { tx, audit }: Transaction,
  review: StoredReview,
  waitingFor: readonly string[],
): Promise<void> {
  const { id, env, subject } = review;
  const added = waitingFor.filter((team) => !review.waitingFor.includes(team));
  const gone = review.waitingFor.filter((team) => !waitingFor.includes(team));
  if (gone.length > 0) await tx.reviewWait.deleteMany({ where: { reviewId: id, team: { in: gone } } });
  if (added.length === 0) return;
  await tx.reviewWait.createMany({ data: added.map((team) => ({ reviewId: id, team })) });
  const summary = `Asked ${added.map(teamInWords).join(', ')} to sign review ${id}`;
  audit({ action: 'review.sign-off-requested', env, subject, summary, details: { review: id, teams: added } });
}

async function setState(transaction: Transaction, review: StoredReview, state: ReviewState): Promise<void> {
  const { tx, now, audit } = transaction;
  const { id, env, subject, kind, version, fingerprint } = review;
  await tx.review.update({ where: { id }, data: { state, updatedAt: now } });
  const about = { env, subject, details: { review: id } };
  if (state === 'approved')
    audit({ ...about, action: 'review.approved', summary: `Completed review ${id}: all have signed` });
  if (state === 'open')
    audit({ ...about, action: 'review.reopened', summary: `Reopened review ${id}: it waits for sign-off again` });

  await applyContractReview(transaction, { ...review, state });
  if (kind === 'schema' && version !== null) {
    await tx.schemaVersion.updateMany({
      where: { env, subject: { name: subject }, version, fingerprint, approval: { not: 'baseline' } },
      data: { approval: state === 'approved' ? 'approved' : 'unreviewed' },
    });
  }
}
