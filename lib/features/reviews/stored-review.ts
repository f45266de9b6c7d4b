import { fromJson, type Db } from '@/lib/adapters/db/db';
import { Failure } from '@/lib/domain/failure';
import type { Ask } from '@/lib/domain/review/approvals';
import type { ReviewKind, ReviewOrigin, ReviewState } from '@/lib/domain/review/review-state';
import type { Prisma, Review } from '@/lib/generated/sqlite/client';

export interface StoredReview extends Omit<Review, 'asks' | 'kind' | 'origin' | 'state'> {
  kind: ReviewKind;
  origin: ReviewOrigin;
  state: ReviewState;
  asks: Ask[];
  /** Known people. */
  authors: string[];
  /** Named as authors, with no account then. */
  strangers: string[];
  waitingFor: string[];
}

export interface ReviewLink {
  id: number;
  url: string;
}

export async function findReviews(
  db: Db,
  query: Pick<Prisma.ReviewFindManyArgs, 'where' | 'orderBy' | 'skip' | 'take'>,
): Promise<StoredReview[]> {
  const rows = await db.review.findMany({ ...query, include: { authors: true, waitingFor: true } });
  return rows.map((row) => ({
    ...row,
    kind: row.kind as ReviewKind,
    origin: row.origin as ReviewOrigin,
    state: row.state as ReviewState,
    asks: fromJson<Ask[]>(row.asks),
    authors: row.authors.filter(({ known }) => known).map(({ email }) => email),
    strangers: row.authors.filter(({ known }) => !known).map(({ email }) => email),
    waitingFor: row.waitingFor.map(({ team }) => team),
  }));
}

export async function loadReview(db: Db, id: number): Promise<StoredReview> {
  const [review] = await findReviews(db, { where: { id } });
  if (!review) throw new Failure('not-found', `There is no review ${id}.`);
  return review;
}

export function findingIdsOf({ asks }: { asks: readonly Ask[] }): string[] {
  return [...new Set(asks.map(({ finding }) => finding.id))].sort();
}

export function linkTo({ publicUrl }: { publicUrl: string }, { env, id }: Pick<Review, 'env' | 'id'>): ReviewLink {
  return { id, url: `${publicUrl}/${env}/reviews/${id}` };
}

export function linkToCheck({ publicUrl }: { publicUrl: string }, { env, id }: Pick<Review, 'env' | 'id'>): ReviewLink {
  return { id, url: `${publicUrl}/${env}/reviews/checks/${id}` };
}

export function sharesFinding({ asks }: { asks: readonly Ask[] }, ids: readonly string[]): boolean {
  return asks.some(({ finding }) => ids.includes(finding.id));
}
