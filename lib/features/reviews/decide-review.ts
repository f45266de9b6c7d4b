import { z } from 'zod';
import { Failure } from '@/lib/domain/failure';
import type { Approvals } from '@/lib/domain/review/approvals';
import { progressOf } from '@/lib/domain/review/review-state';
import { environmentOf } from '@/lib/features/context';
import { name, prose, whole } from '@/lib/features/inputs';
import { loadReadership } from '@/lib/features/inventory/load-readership';
import type { Transaction } from '@/lib/features/transact';
import { command } from '@/lib/features/use-case';
import { loadApprovals } from './load-approvals';
import { lockReview, nameOf } from './lock-review';
import { refreshAsksAround } from './refresh-reviews';
import { refusalToDecide, refusalToDispute } from './refusals';
import { settleReviews } from './settle-reviews';
import { findingIdsOf, loadReview, type StoredReview } from './stored-review';

const WORDS = {
  approve: { action: 'review.signed-off', did: 'Signed off' },
  reject: { action: 'review.rejected', did: 'Rejected' },
  'request-changes': { action: 'review.changes-requested', did: 'Requested changes to' },
};

export const decideReview = command({
  summary: 'Approve a review, reject it, or request changes. A later decision replaces your earlier one.',
  permission: 'sign',
  input: z.object({
    id: whole,
    decision: z.enum(['approve', 'reject', 'request-changes']),
    reason: prose,
    /** The ids of the findings that you saw. */
    findings: z.array(name).max(10_000),
    answer: z.enum(['unaffected', 'deploy-first']).default('unaffected'),
    /** Your answer to each finding's question, by its id. */
    notes: z.record(name, prose).default({}),
  }),
  async run(transaction, { id, decision: kind, reason, answer, ...input }) {
    const { tx, actor, now, audit } = transaction;
    await refreshAsksAround(transaction, await lockReview(transaction, id));
    const review = await loadReview(tx, id);
    const { env, subject } = review;
    const signer = nameOf(actor);
    const findingIds = findingIdsOf(review);

    const approvals = await loadApprovals(tx, environmentOf(transaction, env), subject);
    const refusal =
      refusalToDecide(actor, review, approvals) ?? (kind === 'approve' ? undefined : refusalToDispute(review));
    if (refusal) throw refusal;
    if (kind === 'approve' && [...new Set(input.findings)].sort().join() !== findingIds.join()) {
      throw new Failure(
        'conflict',
        "The review's findings are not the ones that you saw. Read them again, then decide.",
      );
    }

    const notes = Object.fromEntries(Object.entries(input.notes).filter(([finding]) => findingIds.includes(finding)));
    const decided = {
      reviewId: id,
      kind,
      signer,
      reason,
      answer,
      teams: JSON.stringify(actor.teams),
      findingIds: JSON.stringify(findingIds),
      notes: JSON.stringify(notes),
    };
    const standsInFor = teamsWithoutSigner(review, approvals);
    const settle = async () => {
      await settleReviews(transaction, env, subject, kind === 'approve' ? [] : findingIds);
      return { id, state: (await loadReview(tx, id)).state };
    };
    const last = await tx.decision.findFirst({ where: { signer, review: { subject } }, orderBy: { id: 'desc' } });
    // A double click, or a retry after a timeout.
    if (last && (await tx.decision.count({ where: { ...decided, id: last.id, revokedAt: null } })) > 0) return settle();

    await tx.decision.updateMany({ where: { reviewId: id, signer, revokedAt: null }, data: { revokedAt: now } });
    const mustDeployFirst = kind === 'approve' && answer === 'deploy-first';
    const awaited = mustDeployFirst ? await runningVersions(transaction, review, [...actor.teams, ...standsInFor]) : [];
    await tx.decision.create({
      data: {
        ...decided,
        standsInFor: JSON.stringify(standsInFor),
        awaitedVersions: JSON.stringify(awaited),
        decidedAt: now,
      },
    });
    await tx.review.update({ where: { id }, data: { updatedAt: now } });
    audit({
      action: WORDS[kind].action,
      env,
      subject,
      summary: `${WORDS[kind].did} review ${id}: ${reason}`,
      details: {
        review: id,
        findings: findingIds,
        teams: actor.teams,
        standsInFor,
        answer,
        awaited,
        notes,
      },
    });
    return settle();
  },
});

/** The teams with nobody who may sign, for which any approver's decision counts. */
function teamsWithoutSigner(review: StoredReview, approvals: Approvals): string[] {
  const teams = progressOf(review, approvals).standings.flatMap((standing) => standing.teams);
  return [...new Set(teams.filter(({ anyApprover }) => anyApprover).map(({ team }) => team))];
}

/** What these teams have reading the subject now, which must be gone before a producer may deploy. */
async function runningVersions(transaction: Transaction, { env, subject }: StoredReview, teams: readonly string[]) {
  const { readers } = await loadReadership(transaction.tx, environmentOf(transaction, env), subject, transaction.now);
  const own = readers.filter(({ team }) => team !== undefined && teams.includes(team));
  // Any approver answers for readers with no team, but one who has readers of their own means those.
  const running = own.length > 0 ? own : readers.filter(({ team }) => team === undefined);
  const versions = running.map(({ service, serviceVersion: version }) => ({ service, version }));
  return [...new Map(versions.map((each) => [JSON.stringify(each), each])).values()];
}
