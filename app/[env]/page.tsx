import { apiPage } from '@/components/frame/api-page';
import { Overview } from '@/components/overview/overview';
import { QUEUE, troubleFilters } from '@/components/overview/overview-inputs';

export default apiPage<'env'>(async ({ params: { env }, readFilters, prefetch }) => {
  await Promise.all([
    prefetch('GET /api/environments/{env}/overview', { env }),
    prefetch('GET /api/environments/{env}/reviews', { env, view: 'waiting', ...QUEUE }),
    prefetch('GET /api/environments/{env}/reviews', { env, state: 'open', pageSize: 1 }),
    prefetch('GET /api/environments/{env}/troubles', { env, ...readFilters(troubleFilters), ...QUEUE }),
    prefetch('GET /api/environments/{env}/fields/deprecated', { env, held: true, ...QUEUE }),
    prefetch('GET /api/environments/{env}/drift', { env }),
  ]);
  return <Overview env={env} />;
});
