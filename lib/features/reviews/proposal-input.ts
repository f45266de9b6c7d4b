import { z } from 'zod';
import { Failure } from '@/lib/domain/failure';
import { whole } from '@/lib/features/inputs';
import type { Transaction } from '@/lib/features/transact';
import { lockReview } from './lock-review';
import { loadCheck, type StoredCheck } from './rule-again';
import { lockReviews } from './settle-reviews';
import type { StoredReview } from './stored-review';

/** A proposal is named by its review, or by its check: one with no finding has no review. */
export const proposalInput = z.object({ review: whole.optional(), check: whole.optional() });

export async function lockProposal(
  transaction: Transaction,
  { review, check }: z.output<typeof proposalInput>,
): Promise<StoredReview | StoredCheck> {
  if (review !== undefined && check === undefined) return lockReview(transaction, review);
  if (check === undefined || review !== undefined) throw new Failure('bad-input', 'Give either a review or a check.');
  const stored = await loadCheck(transaction.tx, check);
  await lockReviews(transaction, stored.subject);
  return stored;
}
