import { fromJson, type Db } from '@/lib/adapters/db/db';
import { Failure } from '@/lib/domain/failure';
import type { Ask } from '@/lib/domain/review/approvals';
import { isClosed, isFinished } from '@/lib/domain/review/review-state';
import { outcomeOf } from '@/lib/domain/verdict/verdict';
import { contractAsksFor } from '@/lib/features/contracts/contract-asks-for';
import type { Scene } from '@/lib/features/inventory/find-running';
import { loadSchema } from '@/lib/features/schemas/schema-store';
import type { Check } from '@/lib/generated/sqlite/client';
import { ruleOnProposal, type Ruled } from './rule-on-proposal';
import { findingIdsOf, findReviews, type StoredReview } from './stored-review';

/** What a review and a check both keep of their proposal. Only a schema has a text. */
export type KeptProposal = Pick<
  StoredReview,
  'env' | 'subject' | 'textHash' | 'baseHash' | 'authors' | 'link' | 'version'
>;

export type StoredCheck = Omit<Check, 'authors'> & KeptProposal;

export async function loadCheck(db: Db, id: number): Promise<StoredCheck> {
  const check = await db.check.findUnique({ where: { id } });
  if (!check) throw new Failure('not-found', `There is no check ${id}.`);
  return { ...check, subject: check.about, authors: fromJson(check.authors), version: null };
}

/** The verdict that a kept schema would get now. It reads, and changes nothing. */
export async function ruleAgain({ db, environment, now }: Scene, kept: KeptProposal): Promise<Ruled | undefined> {
  const { subject, authors, textHash, baseHash, version } = kept;
  if (textHash === null) return undefined;
  const schema = await loadSchema(db, textHash);
  const commentedBase = baseHash === null ? undefined : await loadSchema(db, baseHash);
  const proposal = { subject, schema, authors, commentedBase, asVersion: version ?? undefined };
  const ruled = await ruleOnProposal(db, environment, proposal, now);
  if (version === null) return ruled;
  // The registry has taken it, whatever it would say to it after later versions.
  const reasons = ruled.ruling.reasons.filter(({ code }) => code !== 'mode-refuses');
  return { ...ruled, ruling: { ...ruled.ruling, ...outcomeOf(reasons, ruled.ruling.warnings) } };
}

/** The review that holds just these findings, if one has been opened. */
export async function findReviewOf(db: Db, { env, subject, ruling }: Ruled): Promise<StoredReview | undefined> {
  const ids = findingIdsOf(ruling).join();
  return (await findReviews(db, { where: { env, subject, kind: 'schema' } })).find(
    (review) => findingIdsOf(review).join() === ids,
  );
}

/** A review's own findings with the teams that must sign them now, and the verdict where it is of a schema. */
export async function reassess(
  scene: Scene,
  review: StoredReview,
): Promise<{ asks: Ask[]; ruled?: Ruled | undefined }> {
  if (isClosed(review.state) || isFinished(review)) return { asks: review.asks };
  const { subject, kind, payload } = review;
  const ruled = await ruleAgain(scene, review);
  const live =
    kind === 'contract' && payload !== null
      ? await contractAsksFor(scene, subject, fromJson(payload))
      : ruled?.ruling.asks;
  const byId = new Map(live?.map((ask) => [ask.finding.id, ask]));
  return { ruled, asks: review.asks.map((ask) => byId.get(ask.finding.id) ?? ask) };
}
