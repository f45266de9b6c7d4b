import { z } from 'zod';
import type { Policy } from '@/lib/domain/policy';
import { breakGlassFinding } from '@/lib/domain/review/policy-findings';
import type { Outcome } from '@/lib/domain/verdict/verdict';
import { name, prose } from '@/lib/features/inputs';
import type { Transaction } from '@/lib/features/transact';
import { openReview } from './open-review';
import { linkToCheck, type ReviewLink } from './stored-review';

/** What `check` and `can-i-deploy` both take. */
export const checkInputs = {
  /** E-mail addresses. */
  authors: z.array(name).max(100).default([]),
  /** The reason for going ahead whatever the verdict. */
  breakGlass: prose.optional(),
};

interface Checked<Answer> {
  env: string;
  kind: 'schema' | 'deployment';
  /** The subject, or the service and its version. */
  about: string;
  /** The subjects at stake, with their owners. */
  subjects: readonly { subject: string; owner?: string | undefined }[];
  authors: readonly string[];
  mode: Policy['mode'];
  breakGlass?: string | undefined;
  /** For a schema: what lets its verdict be given again. */
  proposal?: { fingerprint: string; textHash: string; baseHash?: string | undefined; link?: string | undefined };
  answer: Answer;
}

export interface Recorded {
  /** The page on which a reason can be waived, or a change marked as one of meaning. */
  check: ReviewLink;
  /** False under `mode: report` and after break-glass: the verdict is true, and stops nothing. */
  enforced: boolean;
  /** The reviews, after the fact, of a break-glass. */
  breakGlassReviews?: ReviewLink[];
}

/** Keeps a verdict as it was given, and answers for a break-glass. */
export async function recordCheck<Answer extends Outcome & { review?: ReviewLink | undefined }>(
  transaction: Transaction,
  { env, kind, about, subjects, authors, mode, breakGlass, proposal, answer }: Checked<Answer>,
): Promise<Answer & Recorded> {
  const { tx, actor, now, audit } = transaction;
  const { verdict } = answer;
  const row = { env, kind, about, verdict, answer: JSON.stringify(answer), askedBy: actor.name, askedAt: now };
  const data = { ...row, ...proposal, breakGlass, authors: JSON.stringify(authors) };
  const { id } = await tx.check.create({ data, select: { id: true } });
  const check = linkToCheck(transaction, { env, id });
  const where = { env, subject: kind === 'schema' ? about : undefined };
  const what = kind === 'schema' ? `a schema for ${about}` : `deploying ${about}`;
  const reasons = answer.reasons.map(({ code }) => code);
  const details = { check: id, review: answer.review?.id, verdict, mode, authors, reasons };
  audit({ ...where, action: `${kind}.checked`, summary: `Checked ${what}: ${verdict.replace('-', ' ')}`, details });
  if (breakGlass === undefined) return { ...answer, check, enforced: mode === 'enforce' };

  // A job that is retried is one occasion. The same excuse on another day, or for another schema, is not.
  const occasion = `${about} ${proposal?.fingerprint ?? ''} ${now.toISOString().slice(0, 10)}`;
  const finding = breakGlassFinding(occasion, verdict, breakGlass);
  const breakGlassReviews: ReviewLink[] = [];
  for (const { subject, owner } of subjects) {
    const asks = [{ finding, teams: owner === undefined ? [] : [owner] }];
    const origin = kind === 'schema' ? 'check' : 'deploy';
    const payload = JSON.stringify({ check: id });
    const review = await openReview(transaction, {
      env,
      subject,
      kind: 'break-glass',
      origin,
      asks,
      authors,
      payload,
      title: `Break-glass on ${what}`,
    });
    if (review) breakGlassReviews.push(review);
  }
  const reviews = breakGlassReviews.map((review) => review.id);
  audit({
    ...where,
    action: 'break-glass.used',
    summary: `Broke the glass on ${what}: ${breakGlass}`,
    details: { ...details, review: reviews[0], reviews },
  });
  return { ...answer, check, enforced: false, breakGlassReviews };
}
