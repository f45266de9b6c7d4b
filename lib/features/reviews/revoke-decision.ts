import { z } from 'zod';
import { refusalOf } from '@/lib/domain/access/permissions';
import { Failure } from '@/lib/domain/failure';
import { isAuthor } from '@/lib/domain/review/review-state';
import { environmentOf } from '@/lib/features/context';
import { prose, whole } from '@/lib/features/inputs';
import { command } from '@/lib/features/use-case';
import { loadApprovals } from './load-approvals';
import { lockReview, nameOf } from './lock-review';
import { refreshAsksAround } from './refresh-reviews';
import { refusalToDispute } from './refusals';
import { settleReviews } from './settle-reviews';
import { findingIdsOf, loadReview } from './stored-review';

export const revokeDecision = command({
  summary: "Take back your decision. An admin who is no author can take back anyone's, as when its signer has left.",
  permission: 'discuss',
  input: z.object({ id: whole, decision: whole, reason: prose }),
  async run(transaction, { id, reason, ...input }) {
    const { tx, actor, now, audit } = transaction;
    const review = await lockReview(transaction, id);
    const { env, subject } = review;
    const decision = await tx.decision.findFirst({ where: { id: input.decision, reviewId: id } });
    if (!decision) throw new Failure('not-found', `Review ${id} has no decision ${input.decision}.`);
    const { signer, kind } = decision;
    const approvals = await loadApprovals(tx, environmentOf(transaction, env), subject);
    if (signer !== nameOf(actor) && (refusalOf(actor, 'waive') || isAuthor(nameOf(actor), review, approvals))) {
      throw new Failure('forbidden', `Only ${signer}, or an admin who is no author, can take this decision back.`);
    }
    if (decision.revokedAt !== null) return { id, state: review.state };
    const refusal = refusalToDispute(review);
    if (refusal) throw refusal;

    await tx.decision.update({ where: { id: decision.id }, data: { revokedAt: now } });
    await tx.review.update({ where: { id }, data: { updatedAt: now } });
    const summary = `Revoked the decision of ${signer} on review ${id}: ${reason}`;
    audit({ action: 'review.revoked', env, subject, summary, details: { review: id, signer, decision: kind } });
    await refreshAsksAround(transaction, review);
    await settleReviews(transaction, env, subject, findingIdsOf(review));
    return { id, state: (await loadReview(tx, id)).state };
  },
});
