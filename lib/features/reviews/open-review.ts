import { sha256 } from '@/lib/domain/hash';
import type { Ask } from '@/lib/domain/review/approvals';
import { isClosed, type ReviewKind, type ReviewOrigin } from '@/lib/domain/review/review-state';
import type { Transaction } from '@/lib/features/transact';
import { lockReviews, settleReviews } from './settle-reviews';
import { findingIdsOf, findReviews, linkTo, type ReviewLink, type StoredReview } from './stored-review';

export interface Proposal {
  env: string;
  subject: string;
  kind: ReviewKind;
  origin: ReviewOrigin;
  asks: readonly Ask[];
  /** Known people only. */
  authors: readonly string[];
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
  const { env, subject, kind, origin, asks, authors, title = titleOf(asks), fingerprint = '', ...texts } = proposal;
  await lockReviews(transaction, subject);

  // Each reader's team answers for itself, so a deployment's review is also told apart by its teams.
  const teams = kind === 'deployment' ? [...new Set(asks.flatMap((ask) => ask.teams))].sort() : [];
  const identity = sha256(JSON.stringify([findingIdsOf(proposal), teams, proposal.payload]));
  const others = await findReviews(tx, { where: { env, subject, kind }, orderBy: { id: 'desc' } });
  const existing = others.find((review) => review.identity === identity);
  const content = { title, fingerprint, ...texts, asks: JSON.stringify(asks) };

  let id: number;
  if (existing) {
    id = existing.id;
    const isFoundUnsigned = origin === 'unreviewed' && existing.state !== 'approved';
    // Once it is registered, the review keeps showing that version, whatever else has the same findings.
    const kept = existing.version !== null && proposal.version === undefined;
    await tx.review.update({
      where: { id },
      data: {
        ...(kept ? { asks: content.asks } : content),
        ...(isFoundUnsigned && { origin }),
        ...(isClosed(existing.state) && { state: 'open', updatedAt: now }),
      },
    });
    if (isFoundUnsigned && existing.origin !== origin) {
      const summary = `Found the proposal of review ${id} registered without its sign-offs`;
      audit({ action: 'review.bypassed', env, subject, summary, details: { review: id, version: proposal.version } });
    }
  } else {
    const previousId = others.find((review) => isRevisedBy(review, proposal))?.id;
    const opened = { openedBy: actor.name, openedAt: now, updatedAt: now, state: 'open', previousId };
    ({ id } = await tx.review.create({ data: { env, subject, kind, origin, identity, ...content, ...opened } }));
    const details = { review: id, origin, authors, findings: findingIdsOf(proposal) };
    audit({ action: 'review.opened', env, subject, summary: `Opened review ${id}: ${title}`, details });
  }

  const newAuthors = authors.filter((email) => !existing?.authors.includes(email));
  await tx.reviewAuthor.createMany({ data: newAuthors.map((email) => ({ reviewId: id, email })) });
  if (proposal.link !== undefined) await supersedeReviews(transaction, { env, subject, link: proposal.link }, id);
  await settleReviews(transaction, env, subject);
  return linkTo(transaction, { env, id });
}

/** A pull request has one proposal for a subject at a time, so its earlier ones wait for nobody. */
export async function supersedeReviews(
  { tx, now }: Transaction,
  where: { env: string; subject: string; link: string },
  except?: number,
): Promise<void> {
  const replaced = {
    ...where,
    kind: 'schema',
    version: null,
    state: { in: ['open', 'changes-requested'] },
    id: { not: except },
  };
  await tx.reviewWait.deleteMany({ where: { review: replaced } });
  await tx.review.updateMany({ where: replaced, data: { state: 'superseded', updatedAt: now } });
}

function isRevisedBy(review: StoredReview, { link, authors, asks }: Proposal): boolean {
  if (review.version !== null) return false;
  if (link !== undefined && review.link !== null) return link === review.link;
  const sharesField = review.asks.some(({ finding }) => asks.some((ask) => ask.finding.path === finding.path));
  return sharesField || (review.state !== 'approved' && review.authors.some((email) => authors.includes(email)));
}

function titleOf([first, ...others]: readonly Ask[]): string {
  const title = [first?.finding.path, first?.finding.title].filter(Boolean).join(': ');
  return others.length === 0 ? title : `${title}, and ${others.length} more`;
}
