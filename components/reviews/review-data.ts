import { parseAsStringLiteral } from 'nuqs/server';
import type { ApiOutput } from '@/lib/client/api';
import { listFilters } from '@/lib/client/filters';
import { REVIEW_STATES } from '@/lib/domain/review/review-state';

export type Review = ApiOutput<'GET /api/reviews/{id}'>;
export type Check = ApiOutput<'GET /api/checks/{id}'>;

/** How the API names the proposal that a mark or a waiver is for. */
export type ProposalId = { review: number } | { check: number };

export const reviewFilters = {
  view: parseAsStringLiteral(['waiting', 'mine', 'all']).withDefault('waiting'),
  state: parseAsStringLiteral(REVIEW_STATES),
  page: listFilters.page,
};
