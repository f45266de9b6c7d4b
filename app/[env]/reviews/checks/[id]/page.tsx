import { redirect } from 'next/navigation';
import { apiPage } from '@/components/frame/api-page';
import { CheckPage } from '@/components/reviews/check-page';
import { routes } from '@/lib/client/routes';

export default apiPage<'env' | 'id'>(async ({ params: { env, id }, prefetch }) => {
  const check = await prefetch('GET /api/checks/{id}', { id });
  if (check.env !== env) redirect(routes.check(check.env, id));
  return <CheckPage id={id} />;
});
