import type { EnvironmentConfig } from '@/lib/adapters/config/config';
import { SYSTEM } from '@/lib/domain/access/permissions';
import { isClosed, isFinished } from '@/lib/domain/review/review-state';
import type { Context } from '@/lib/features/context';
import { transact, type Transaction } from '@/lib/features/transact';
import { findFollowed } from './follow-commit';
import { currentAsks, ruleAgain } from './rule-again';
import { environmentsAccepting, lockReviews, settleReviews } from './settle-reviews';
import { findingIdsOf, findReviews, sharesFinding, type StoredReview } from './stored-review';

/** An approved proposal that nobody has registered by then is looked at again only when it is checked or opened. */
const WATCHED_MS = 7 * 24 * 3600 * 1000;

/** Asks the teams of readers that have come since the check, in every review that a decision on this one bears on. */
export async function refreshAsksAround(transaction: Transaction, review: StoredReview): Promise<void> {
  const { subject } = review;
  for (const environment of environmentsAccepting(transaction, review.env)) {
    for (const each of await findReviews(transaction.tx, { where: { env: environment.name, subject } })) {
      if (sharesFinding(each, findingIdsOf(review))) await refreshAsks(transaction, environment, each);
    }
  }
}

/** After a sync: keeps inboxes and commits' statuses in step with readers, approvers and the policy. */
export async function refreshReviews(context: Context, environment: EnvironmentConfig): Promise<void> {
  const { db, log } = context;
  const env = environment.name;
  const recent = { gt: new Date(context.now().getTime() - WATCHED_MS) };
  const where = {
    env,
    OR: [{ state: 'open' }, { state: 'approved', kind: 'schema', version: null, updatedAt: recent }],
  };
  const waiting = await db.review.findMany({ where, select: { subject: true } });
  const commits = (await findFollowed(db, { env }, context.now())).filter(
    ({ posted }) => !posted?.includes('"success"'),
  );
  for (const subject of new Set([...waiting, ...commits].map((each) => each.subject))) {
    await transact(context, SYSTEM, async (transaction) => {
      await lockReviews(transaction, subject);
      for (const review of await findReviews(transaction.tx, { where: { ...where, subject } })) {
        await refreshAsks(transaction, environment, review);
      }
      await settleReviews(transaction, env, subject);
    }).catch((error: unknown) => log.error({ err: error, env, subject }, "Can't refresh a subject's reviews"));
  }
}

async function refreshAsks(
  { tx, now }: Transaction,
  environment: EnvironmentConfig,
  review: StoredReview,
): Promise<void> {
  if (isClosed(review.state) || isFinished(review)) return;
  const asks = JSON.stringify(currentAsks(review, await ruleAgain({ db: tx, environment, now }, review)));
  if (asks !== JSON.stringify(review.asks)) await tx.review.update({ where: { id: review.id }, data: { asks } });
}
