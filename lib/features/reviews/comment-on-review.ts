import { z } from 'zod';
import { name, prose, whole } from '@/lib/features/inputs';
import { command } from '@/lib/features/use-case';
import { lockReview, nameOf } from './lock-review';

const RETRY_MS = 60_000;

export const commentOnReview = command({
  summary: 'Comment on a review, or on one of its changes or findings',
  permission: 'discuss',
  input: z.object({ id: whole, text: prose, /** The id of a change or a finding. */ change: name.optional() }),
  async run(transaction, { id, text, change }) {
    const { tx, actor, now, audit } = transaction;
    const { env, subject } = await lockReview(transaction, id);
    const comment = { reviewId: id, changeId: change ?? null, author: nameOf(actor), text };
    const repeated = await tx.reviewComment.findFirst({
      where: { ...comment, writtenAt: { gt: new Date(now.getTime() - RETRY_MS) } },
    });
    if (repeated) return repeated;

    await tx.review.update({ where: { id }, data: { updatedAt: now } });
    const summary = `Commented on review ${id}: ${text}`;
    audit({ action: 'review.commented', env, subject, summary, details: { review: id, change } });
    return tx.reviewComment.create({ data: { ...comment, writtenAt: now } });
  },
});
