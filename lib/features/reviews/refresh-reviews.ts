import type { EnvironmentConfig } from '@/lib/adapters/config/config';
import { SYSTEM } from '@/lib/domain/access/permissions';
import type { Context } from '@/lib/features/context';
import type { Scene } from '@/lib/features/inventory/find-running';
import { transact, type Transaction } from '@/lib/features/transact';
import { findFollowed } from './follow-commit';
import { reassess } from './rule-again';
import { environmentsAccepting, lockReviews, settleReviews } from './settle-reviews';
import { findingIdsOf, findReviews, sharesFinding, type StoredReview } from './stored-review';

/** An approved proposal that nobody has registered by then is looked at again only when it is checked or opened. */
const WATCHED_MS = 7 * 24 * 3600 * 1000;

/** Asks the teams of readers that have come since the check, in every review that a decision on this one bears on. */
export async function refreshAsksAround(transaction: Transaction, review: StoredReview): Promise<void> {
  const { subject } = review;
  const { tx: db, now } = transaction;
  for (const environment of environmentsAccepting(transaction, review.env)) {
    for (const each of await findReviews(db, { where: { env: environment.name, subject } })) {
      if (sharesFinding(each, findingIdsOf(review))) await refreshAsks({ db, environment, now }, each);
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
    try {
      // Judged outside the transaction, which would hold up every other writer for as long.
      const reviews = await findReviews(db, { where: { ...where, subject } });
      for (const review of reviews) await refreshAsks({ db, environment, now: context.now() }, review);
      await transact(context, SYSTEM, async (transaction) => {
        await lockReviews(transaction, subject);
        await settleReviews(transaction, env, subject);
      });
    } catch (error) {
      log.error({ err: error, env, subject }, "Can't refresh a subject's reviews");
    }
  }
}

async function refreshAsks(scene: Scene, review: StoredReview): Promise<void> {
  const before = JSON.stringify(review.asks);
  const asks = JSON.stringify((await reassess(scene, review)).asks);
  // If a check has replaced them meanwhile, its asks are the newer.
  if (asks !== before) await scene.db.review.updateMany({ where: { id: review.id, asks: before }, data: { asks } });
}
