import { pageFilter, serviceTab } from '@/components/consumers/consumer-filters';
import { ServiceHeader } from '@/components/consumers/service-header';
import { ServiceDeployments, ServiceVersions } from '@/components/consumers/service-history';
import { ServiceOverview } from '@/components/consumers/service-overview';
import { apiPage } from '@/components/frame/api-page';

const VIEWS = { now: ServiceOverview, deployments: ServiceDeployments, versions: ServiceVersions };

export default apiPage<'env' | 'service'>(async ({ params: { env, service }, readFilters, prefetch }) => {
  const { tab } = readFilters(serviceTab);
  await prefetch('GET /api/environments/{env}/services/{service}', { env, service });
  if (tab === 'now') {
    await prefetch('GET /api/environments/{env}/troubles', { env, service });
    await prefetch('GET /api/environments/{env}/disagreements', { env, service });
    await prefetch('GET /api/environments/{env}/graph', { env, kind: 'service', name: service });
  } else {
    await prefetch(`GET /api/environments/{env}/services/{service}/${tab}`, {
      env,
      service,
      ...readFilters(pageFilter),
    });
  }
  const View = VIEWS[tab];
  return (
    <>
      <ServiceHeader env={env} service={service} tab={tab} />
      <View env={env} service={service} />
    </>
  );
});
