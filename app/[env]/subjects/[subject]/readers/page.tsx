import { readerFilters } from '@/components/consumers/consumer-filters';
import { SubjectReaders } from '@/components/consumers/subject-readers';
import { apiPage } from '@/components/frame/api-page';

export default apiPage<'env' | 'subject'>(async ({ params: { env, subject }, readFilters, prefetch }) => {
  await prefetch('GET /api/environments/{env}/subjects/{subject}/readers', {
    env,
    subject,
    ...readFilters(readerFilters),
  });
  await prefetch('GET /api/environments/{env}/graph', { env, kind: 'subject', name: subject });
  return <SubjectReaders env={env} subject={subject} />;
});
