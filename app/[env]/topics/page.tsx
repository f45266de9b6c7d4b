import { apiPage } from '@/components/frame/api-page';
import { topicListFilters } from '@/components/topics/topic-filters';
import { TopicList } from '@/components/topics/topic-list';

export default apiPage<'env'>(async ({ params: { env }, readFilters, prefetch }) => {
  await prefetch('GET /api/environments/{env}/topics', { env, ...readFilters(topicListFilters) });
  return <TopicList env={env} />;
});
