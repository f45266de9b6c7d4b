import {
  consumerTab,
  graphFilters,
  groupFilters,
  pageFilter,
  serviceFilters,
} from '@/components/consumers/consumer-filters';
import { ConsumersHeader } from '@/components/consumers/consumers-header';
import { DisagreementList } from '@/components/consumers/disagreement-list';
import { GraphExplorer } from '@/components/consumers/graph-explorer';
import { GroupList } from '@/components/consumers/group-list';
import { ServiceList } from '@/components/consumers/service-list';
import { apiPage } from '@/components/frame/api-page';

const VIEWS = { services: ServiceList, groups: GroupList, disagreements: DisagreementList, graph: GraphExplorer };

export default apiPage<'env'>(async ({ params: { env }, readFilters, prefetch }) => {
  const { tab } = readFilters(consumerTab);
  if (tab === 'services')
    await prefetch('GET /api/environments/{env}/services', { env, ...readFilters(serviceFilters) });
  if (tab === 'groups') await prefetch('GET /api/environments/{env}/groups', { env, ...readFilters(groupFilters) });
  if (tab === 'disagreements')
    await prefetch('GET /api/environments/{env}/disagreements', { env, ...readFilters(pageFilter) });
  if (tab === 'graph') {
    const { kind, name } = readFilters(graphFilters);
    if (name === undefined) await prefetch('GET /api/environments/{env}/services', { env, page: 1 });
    // A wrong name is reported under the box that it was typed in.
    else await prefetch('GET /api/environments/{env}/graph', { env, kind, name }).catch(() => undefined);
  }
  const View = VIEWS[tab];
  return (
    <>
      <ConsumersHeader env={env} tab={tab} />
      <View env={env} />
    </>
  );
});
