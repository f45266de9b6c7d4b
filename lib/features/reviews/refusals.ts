import { refusalOf, type Actor } from '@/lib/domain/access/permissions';
import { Failure } from '@/lib/domain/failure';
import type { Approvals } from '@/lib/domain/review/approvals';
import { isAuthor, isClosed, isFinished } from '@/lib/domain/review/review-state';
import { nameOf } from './lock-review';
import type { StoredReview } from './stored-review';

/** Why the actor may not decide on the review. The page shows the words that the API would refuse with. */
export function refusalToDecide(actor: Actor, review: StoredReview, approvals: Approvals): Failure | undefined {
  if (actor.kind === 'person' && isAuthor(nameOf(actor), review, approvals)) {
    return new Failure('forbidden', 'You are an author of this change, so someone else must decide on it.');
  }
  return refusalOf(actor, 'sign') ?? refusalIfClosed(review);
}

export function refusalIfClosed({ state }: StoredReview): Failure | undefined {
  if (!isClosed(state)) return undefined;
  const why = state === 'withdrawn' ? 'was withdrawn' : 'has been revised';
  return new Failure('conflict', `This proposal ${why}, so there is nothing to decide.`);
}

/** A contract takes effect on approval, and a no can't undo that. */
export function refusalToDispute(review: StoredReview): Failure | undefined {
  if (review.kind !== 'contract' || !isFinished(review)) return undefined;
  return new Failure('conflict', 'This contract has taken effect. To undo it, edit the contract.');
}

/** `isLive` says that the version which the proposal became is still in the registry. */
export function refusalToWithdraw(actor: Actor, review: StoredReview, isLive: boolean): Failure | undefined {
  if (review.kind === 'break-glass' || isLive || isFinished(review)) {
    return new Failure('conflict', "What this review is about has happened already, so it can't be withdrawn.");
  }
  const isOwn = review.openedBy === actor.name || review.authors.includes(nameOf(actor));
  if (isOwn || !refusalOf(actor, 'administer')) return refusalOf(actor, 'check');
  return new Failure('forbidden', 'Only its authors, or an admin, can withdraw a proposal.');
}
