import { apiPage } from '@/components/frame/api-page';
import { mapFilters, mapInput, pageFilter, topicFilters } from '@/components/topics/topic-filters';
import { TopicPage } from '@/components/topics/topic-page';

export default apiPage<'env' | 'topic'>(async ({ params: { env, topic }, readFilters, prefetch }) => {
  const { tab, source, keys } = readFilters(topicFilters);
  const found = await prefetch('GET /api/environments/{env}/topics/{topic}', { env, topic, source, keys });
  const place = { env, topic, source: found.source };
  const page = readFilters(pageFilter);
  if (tab === 'graph') {
    await prefetch('GET /api/environments/{env}/graph', { env, kind: 'topic', name: topic });
  } else if (tab === 'retention' && found.onlyRoutes) {
    await prefetch('GET /api/environments/{env}/topics/{topic}/queues', { ...place, ...page });
  } else if (tab === 'retention') {
    await prefetch('GET /api/environments/{env}/topics/{topic}/map', mapInput(place, keys, readFilters(mapFilters)));
    await prefetch('GET /api/environments/{env}/topics/{topic}/groups', { ...place, keys, ...page });
  } else if (tab === 'sample') {
    await prefetch('GET /api/environments/{env}/topics/{topic}/sample', place);
  } else {
    await prefetch(`GET /api/environments/{env}/topics/{topic}/${tab}`, { ...place, ...page });
  }
  return <TopicPage env={env} name={topic} />;
});
