import { apiPage } from '@/components/frame/api-page';
import { reviewFilters } from '@/components/reviews/review-data';
import { ReviewInbox } from '@/components/reviews/review-inbox';

export default apiPage<'env'>(async ({ params: { env }, readFilters, prefetch }) => {
  await prefetch('GET /api/environments/{env}/reviews', { env, ...readFilters(reviewFilters) });
  return <ReviewInbox env={env} />;
});
