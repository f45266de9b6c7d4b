import { z } from 'zod';
import { fromJson, type Db } from '@/lib/adapters/db/db';
import type { TermChange } from '@/lib/domain/contracts/terms';
import { policyFor } from '@/lib/domain/policy';
import { isAuthor, isClosed, isFinished, progressOf } from '@/lib/domain/review/review-state';
import { signingOf } from '@/lib/domain/review/signing';
import { environmentOf } from '@/lib/features/context';
import { whole } from '@/lib/features/inputs';
import { query, type Reading } from '@/lib/features/use-case';
import { describeChange, describeRuling, type RulingView } from './describe-change';
import { describeRevision } from './describe-revision';
import { findDecisions } from './find-decisions';
import { loadApprovals } from './load-approvals';
import { nameOf } from './lock-review';
import { refusalToDecide, refusalToDispute, refusalToWithdraw } from './refusals';
import { loadCheck, reassess } from './rule-again';
import { findingIdsOf, linkTo, loadReview, type StoredReview } from './stored-review';
import { findWaivers } from './waivers';
import { isInRegistry } from './withdraw-review';

export const reviewInput = z.object({ id: whole });

export const getReview = query({
  summary: 'All that a decision needs. The verdict, and who must sign, are as of now.',
  permission: 'read',
  input: reviewInput,
  run: (reading, { id }) => readReview(reading, id),
});

export async function readReview(reading: Reading, id: number) {
  const { db, actor, now } = reading;
  const stored = await loadReview(db, id);
  const { env, subject, kind, origin, title, version, baseVersion, link, openedBy, openedAt, updatedAt } = stored;
  const environment = environmentOf(reading, env);
  const finished = isFinished(stored);
  const isOver = finished || isClosed(stored.state);
  const { asks, ruled } = await reassess({ db, environment, now }, stored);
  const review = { ...stored, asks };
  const findingIds = findingIdsOf(review);
  const findings = review.asks.map(({ finding }) => finding);

  const approvals = ruled?.evidence.approvals ?? (await loadApprovals(db, environment, subject));
  // Those who finished it were enough then, whoever could or must sign today.
  const { state, standings, objections } = progressOf(
    review,
    finished ? { ...approvals, approvers: [], minimumSigners: 1 } : approvals,
  );
  const maySign = approvals.approvers.filter(({ email }) => !isAuthor(email, review, approvals));
  const decisions = await findDecisions(db, environment, subject, findingIds);
  const neighbour = async (where: object, order: 'asc' | 'desc') =>
    (await db.review.findFirst({ where: { env, ...where }, orderBy: { id: order }, select: { id: true } }))?.id ?? null;

  return {
    ...linkTo(reading, review),
    ...{ env, subject, kind, origin, title, version, baseVersion, link, openedBy, openedAt, updatedAt, finished },
    state: isOver ? stored.state : state,
    authors: [...review.authors, ...review.strangers],
    /** Null once it is over, and where it is not of a schema. */
    verdict: ruled?.ruling.verdict ?? null,
    ruling: ruled ? describeRuling(ruled.ruling) : null,
    enforced: policyFor(environment.policy, subject).mode === 'enforce',
    /** Checking the proposal again would give other findings. */
    findingsMoved: ruled !== undefined && findingIdsOf(ruled.ruling).join() !== findingIds.join(),
    findings: review.asks.map(({ finding, teams }, index) => ({
      ...finding,
      teams,
      signed: standings[index]?.signed === true,
    })),
    signing: signingOf(standings, maySign),
    objections: objections.map(({ kind, signer }) => ({ kind, signer })),
    decisions: decisions.map((decision) => ({ ...decision, byAuthor: isAuthor(decision.signer, review, approvals) })),
    comments: await db.reviewComment.findMany({ where: { reviewId: id }, orderBy: { id: 'asc' } }),
    waivers: await findWaivers(db, env, [subject], now),
    ...(await describeChange(db, review, { version: baseVersion }, findings)),
    contract: await describeContract(db, review),
    overridden: await describeOverridden(db, review),
    revises: await describeRevision(db, environment, review),
    revisedBy: await neighbour({ subject, previousId: id }, 'desc'),
    /** Among the open reviews. */
    newer: await neighbour({ state: 'open', id: { gt: id } }, 'asc'),
    older: await neighbour({ state: 'open', id: { lt: id } }, 'desc'),
    /** Why the caller may not do each thing. */
    you: {
      isAuthor: isAuthor(nameOf(actor), review, approvals),
      cannotDecide: refusalToDecide(actor, review, approvals)?.message,
      cannotDispute: refusalToDispute(review)?.message,
      cannotWithdraw: refusalToWithdraw(actor, review, await isInRegistry(db, review))?.message,
    },
  };
}

async function describeContract(db: Db, { id, kind }: StoredReview) {
  const row =
    kind === 'contract' && (await db.contractRevision.findFirst({ where: { reviewId: id }, orderBy: { id: 'desc' } }));
  return row ? { revision: row.revision, reason: row.reason, changes: fromJson<TermChange[]>(row.changes) } : null;
}

/** The verdict that a break-glass went past, as it was given. */
async function describeOverridden(db: Db, { kind, payload }: StoredReview) {
  if (kind !== 'break-glass' || payload === null) return null;
  const { id, answer } = await loadCheck(db, fromJson<{ check: number }>(payload).check);
  const { verdict, reasons } = fromJson<RulingView>(answer);
  return { check: id, verdict, reasons };
}
