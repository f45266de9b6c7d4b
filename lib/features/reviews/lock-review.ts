import type { Actor } from '@/lib/domain/access/permissions';
import type { Transaction } from '@/lib/features/transact';
import { lockReviews } from './settle-reviews';
import { loadReview, type StoredReview } from './stored-review';

/** The review as it is once nobody else can change it. */
export async function lockReview(transaction: Transaction, id: number): Promise<StoredReview> {
  await lockReviews(transaction, (await loadReview(transaction.tx, id)).subject);
  return loadReview(transaction.tx, id);
}

/** How decisions, comments and waivers name the one who made them. */
export function nameOf({ email, name }: Actor): string {
  return email ?? name;
}
