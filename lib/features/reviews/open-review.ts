import { sha256 } from '@/lib/domain/hash';
import type { Ask } from '@/lib/domain/review/approvals';
import { isClosed, type ReviewKind, type ReviewOrigin } from '@/lib/domain/review/review-state';
import type { Transaction } from '@/lib/features/transact';
import { closeReview, lockReviews, settleReviews } from './settle-reviews';
import { findingIdsOf, findReviews, linkTo, type ReviewLink, type StoredReview } from './stored-review';

export interface Proposal {
  env: string;
  subject: string;
  kind: ReviewKind;
  origin: ReviewOrigin;
  asks: readonly Ask[];
  /** Known people only. */
  authors: readonly string[];
  /** Named as authors, with no account. */
  strangers?: readonly string[] | undefined;
  /** The review whose proposal this is, measured again. */
  revises?: number | undefined;
  /** By default, its first finding. */
  title?: string | undefined;
  fingerprint?: string | undefined;
  /** Of the proposed text, and of the text that its findings were measured from. */
  textHash?: string | undefined;
  baseHash?: string | undefined;
  baseVersion?: number | undefined;
  /** The version that it is, if it is registered. */
  version?: number | undefined;
  /** Its pull request. */
  link?: string | undefined;
  /** JSON. */
  payload?: string | undefined;
}

/**
 * Gives the review of a proposal's findings, if it has any. A proposal with the same findings has the same review, so
 * that a rerun, a rebase, an unrelated edit or registering it opens no second one.
 */
export async function openReview(transaction: Transaction, proposal: Proposal): Promise<ReviewLink | undefined> {
  if (proposal.asks.length === 0) return undefined;
  const { tx, actor, now, audit } = transaction;
  const { env, subject, kind, origin, asks, authors, strangers = [], revises, ...described } = proposal;
  const { title = titleOf(asks), fingerprint = '', ...texts } = described;
  await lockReviews(transaction, subject);

  // Each reader's team answers for itself, so a deployment's review is also told apart by its teams.
  const teams = kind === 'deployment' ? [...new Set(asks.flatMap((ask) => ask.teams))].sort() : [];
  const identity = sha256(JSON.stringify([findingIdsOf(proposal), teams, proposal.payload]));
  const others = await findReviews(tx, { where: { env, subject, kind }, orderBy: { id: 'desc' } });
  const ids = new Set(findingIdsOf(proposal));
  // A review that only gains findings goes on, with its comments and its address.
  const grown = others.find((review) => review.id === revises && findingIdsOf(review).every((id) => ids.has(id)));
  const existing = others.find((review) => review.identity === identity) ?? grown;
  const content = { identity, title, fingerprint, ...texts, asks: JSON.stringify(asks) };

  let id: number;
  if (existing) {
    id = existing.id;
    const isFoundUnsigned = origin === 'unreviewed' && existing.state !== 'approved';
    // Once it is registered, the review keeps showing that version, whatever else has the same findings.
    const kept = existing.version !== null && proposal.version === undefined && existing.identity === identity;
    await tx.review.update({
      where: { id },
      data: {
        ...(kept ? { asks: content.asks } : content),
        ...(isFoundUnsigned && { origin }),
        ...(isClosed(existing.state) && { state: 'open', updatedAt: now }),
      },
    });
    if (isClosed(existing.state)) {
      const summary = `Reopened review ${id}: its proposal was made again`;
      audit({ action: 'review.reopened', env, subject, summary, details: { review: id } });
    }
    if (isFoundUnsigned && existing.origin !== origin) {
      const summary = `Found the proposal of review ${id} registered without its sign-offs`;
      audit({ action: 'review.bypassed', env, subject, summary, details: { review: id, version: proposal.version } });
    }
  } else {
    const previousId = revises ?? others.find((review) => isRevisedBy(review, proposal))?.id;
    const opened = { openedBy: actor.name, openedAt: now, updatedAt: now, state: 'open', previousId };
    ({ id } = await tx.review.create({ data: { env, subject, kind, origin, ...content, ...opened } }));
    const details = { review: id, kind, origin, authors, previous: previousId, findings: findingIdsOf(proposal) };
    audit({ action: 'review.opened', env, subject, summary: `Opened review ${id}: ${title}`, details });
  }

  for (const email of new Set([...authors, ...strangers])) {
    const known = authors.includes(email) || existing?.authors.includes(email) === true;
    const key = { reviewId: id, email };
    await tx.reviewAuthor.upsert({ where: { reviewId_email: key }, create: { ...key, known }, update: { known } });
  }
  if (revises !== undefined) await supersedeReviews(transaction, { env, subject, id: revises }, id);
  if (proposal.link !== undefined) await supersedeReviews(transaction, { env, subject, link: proposal.link }, id);
  await settleReviews(transaction, env, subject);
  return linkTo(transaction, { env, id });
}

/** A pull request has one proposal for a subject at a time, so its earlier ones wait for nobody. */
export async function supersedeReviews(
  transaction: Transaction,
  where: { env: string; subject: string } & ({ link: string } | { id: number }),
  except?: number,
): Promise<void> {
  const waiting = { ...where, kind: 'schema', version: null, state: { in: ['open', 'changes-requested'] } };
  await lockReviews(transaction, where.subject);
  for (const review of await findReviews(transaction.tx, { where: waiting })) {
    if (review.id !== except) await closeReview(transaction, review, 'superseded', { by: except });
  }
}

function isRevisedBy(review: StoredReview, { link, authors, asks }: Proposal): boolean {
  if (review.version !== null) return false;
  if (link !== undefined && review.link !== null) return link === review.link;
  const sharesAuthor = review.authors.some((email) => authors.includes(email));
  if (!sharesAuthor && authors.length > 0 && review.authors.length > 0) return false;
  const sharesField = review.asks.some(({ finding }) => asks.some((ask) => ask.finding.path === finding.path));
  return sharesField || (review.state !== 'approved' && sharesAuthor);
}

function titleOf([first, ...others]: readonly Ask[]): string {
  const title = [first?.finding.path, first?.finding.title].filter(Boolean).join(': ');
  return others.length === 0 ? title : `${title}, and ${others.length} more`;
}
