import { checkSchema } from '@/lib/features/reviews/check-schema';
import { decideReview } from '@/lib/features/reviews/decide-review';

export const reviewOperations = {
  'POST /api/environments/{env}/subjects/{subject}/checks': checkSchema,
  'POST /api/reviews/{id}/decisions': decideReview,
};
