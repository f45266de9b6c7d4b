import { redirect } from 'next/navigation';
import { apiPage } from '@/components/frame/api-page';
import { defaultEnvironment } from '@/components/frame/frame-layout';
import { routes } from '@/lib/client/routes';

export default apiPage(async ({ prefetch }) => {
  const { environments } = await prefetch('GET /api/session', {});
  redirect(routes.overview(await defaultEnvironment(environments)));
});
