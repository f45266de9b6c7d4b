import { z } from 'zod';
import type { Db } from '@/lib/adapters/db/db';
import { isClosed } from '@/lib/domain/review/review-state';
import { prose, whole } from '@/lib/features/inputs';
import { command } from '@/lib/features/use-case';
import { updateCommits } from './follow-commit';
import { lockReview } from './lock-review';
import { refusalToWithdraw } from './refusals';
import { closeReview } from './settle-reviews';
import type { StoredReview } from './stored-review';

export const withdrawReview = command({
  summary: 'Withdraw a proposal, so that nobody waits for it. Checking it again reopens its review.',
  permission: 'check',
  input: z.object({ id: whole, reason: prose }),
  async run(transaction, { id, reason }) {
    const { tx, actor } = transaction;
    const review = await lockReview(transaction, id);
    const refusal = refusalToWithdraw(actor, review, await isInRegistry(tx, review));
    if (refusal) throw refusal;
    if (isClosed(review.state)) return { id, state: review.state };
    await closeReview(transaction, review, 'withdrawn', { reason });
    await tx.contractRevision.updateMany({ where: { reviewId: id, state: 'proposed' }, data: { state: 'withdrawn' } });
    await updateCommits(transaction, review.env, review.subject);
    return { id, state: 'withdrawn' as const };
  },
});

export async function isInRegistry(db: Db, { env, subject, version }: StoredReview): Promise<boolean> {
  if (version === null) return false;
  return (await db.schemaVersion.count({ where: { env, subject: { name: subject }, version, deleted: false } })) > 0;
}
