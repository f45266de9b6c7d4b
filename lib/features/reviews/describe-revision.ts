import type { EnvironmentConfig } from '@/lib/adapters/config/config';
import type { Db } from '@/lib/adapters/db/db';
import type { BeforeAndAfter } from '@/lib/domain/diff/alignment';
import type { Finding } from '@/lib/domain/meaning/finding';
import { loadSchema } from '@/lib/features/schemas/schema-store';
import { printSchema } from './describe-change';
import { findDecisions } from './find-decisions';
import { findingIdsOf, loadReview, type StoredReview } from './stored-review';

interface Revision {
  /** Of the earlier review. */
  id: number;
  added: Finding[];
  dropped: Finding[];
  /** Those who signed the earlier proposal, and haven't seen all the findings of this one. */
  endedSignOffs: string[];
  text: BeforeAndAfter<string> | null;
}

/** How a proposal differs from the one that it revises. */
export async function describeRevision(
  db: Db,
  environment: EnvironmentConfig,
  review: StoredReview,
): Promise<Revision | null> {
  if (review.previousId === null) return null;
  const previous = await loadReview(db, review.previousId);
  const [ids, previousIds] = [findingIdsOf(review), findingIdsOf(previous)];
  const beyond = ({ asks }: StoredReview, others: string[]) =>
    asks.map(({ finding }) => finding).filter(({ id }) => !others.includes(id));

  const decisions = await findDecisions(db, environment, review.subject, [...ids, ...previousIds]);
  const approvals = decisions.filter(({ decision, revokedAt }) => decision === 'approve' && revokedAt === null);
  const hasSeenAll = (signer: string) =>
    ids.every((id) => approvals.some((each) => each.signer === signer && each.findings.includes(id)));
  const print = async (hash: string) => printSchema(await loadSchema(db, hash));
  return {
    id: previous.id,
    added: beyond(review, previousIds),
    dropped: beyond(previous, ids),
    endedSignOffs: approvals
      .filter((each) => each.review === previous.id && !hasSeenAll(each.signer))
      .map(({ signer }) => signer),
    text:
      previous.textHash && review.textHash
        ? { before: await print(previous.textHash), after: await print(review.textHash) }
        : null,
  };
}
