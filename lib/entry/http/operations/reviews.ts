import { checkSchema } from '@/lib/features/reviews/check-schema';
import { commentOnReview } from '@/lib/features/reviews/comment-on-review';
import { decideReview } from '@/lib/features/reviews/decide-review';
import { exportEvidence } from '@/lib/features/reviews/export-evidence';
import { exportRegistrations } from '@/lib/features/reviews/export-registrations';
import { getCheck } from '@/lib/features/reviews/get-check';
import { getReview } from '@/lib/features/reviews/get-review';
import { listReviews } from '@/lib/features/reviews/list-reviews';
import { markChange, recheckReview } from '@/lib/features/reviews/mark-change';
import { revokeDecision } from '@/lib/features/reviews/revoke-decision';
import { endWaiver, grantWaiver } from '@/lib/features/reviews/waivers';
import { withdrawReview } from '@/lib/features/reviews/withdraw-review';

export const reviewOperations = {
  'POST /api/environments/{env}/subjects/{subject}/checks': checkSchema,
  'GET /api/checks/{id}': getCheck,
  'GET /api/environments/{env}/reviews': listReviews,
  'GET /api/reviews/{id}': getReview,
  'GET /api/reviews/{id}/evidence': exportEvidence,
  'POST /api/reviews/{id}/decisions': decideReview,
  'POST /api/reviews/{id}/decisions/{decision}/revoke': revokeDecision,
  'POST /api/reviews/{id}/comments': commentOnReview,
  'POST /api/reviews/{id}/withdraw': withdrawReview,
  'POST /api/reviews/{id}/recheck': recheckReview,
  'POST /api/marked-changes': markChange,
  'POST /api/waivers': grantWaiver,
  'DELETE /api/waivers/{id}': endWaiver,
  'GET /api/audit/registrations': exportRegistrations,
};
