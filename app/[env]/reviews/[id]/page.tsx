import { redirect } from 'next/navigation';
import { apiPage } from '@/components/frame/api-page';
import { ReviewPage } from '@/components/reviews/review-page';
import { routes } from '@/lib/client/routes';

export default apiPage<'env' | 'id'>(async ({ params: { env, id }, prefetch }) => {
  const review = await prefetch('GET /api/reviews/{id}', { id });
  // Nobody should sign for production under a frame that says staging.
  if (review.env !== env) redirect(routes.review(review.env, id));
  const [migration] = review.ruling ? review.migrations : [];
  if (migration) {
    const input = { env, subject: review.subject, ...migration };
    // The plan shows its own failure, and the review is still of use without it.
    await prefetch('GET /api/environments/{env}/subjects/{subject}/fields/{path}', input).catch(() => undefined);
  }
  return <ReviewPage id={id} />;
});
