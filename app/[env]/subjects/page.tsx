import { apiPage } from '@/components/frame/api-page';
import { subjectFilters } from '@/components/subjects/subject-filters';
import { SubjectList } from '@/components/subjects/subject-list';

export default apiPage<'env'>(async ({ params: { env }, readFilters, prefetch }) => {
  await prefetch('GET /api/environments/{env}/subjects', { env, ...readFilters(subjectFilters) });
  return <SubjectList env={env} />;
});
