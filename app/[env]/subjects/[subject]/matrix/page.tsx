import { apiPage } from '@/components/frame/api-page';
import { MatrixPage } from '@/components/subjects/matrix-page';
import { matrixFilters } from '@/components/subjects/subject-filters';

export default apiPage<'env' | 'subject'>(async ({ params: { env, subject }, readFilters, prefetch }) => {
  const { last } = readFilters(matrixFilters);
  await prefetch('GET /api/environments/{env}/subjects/{subject}/matrix', { env, subject, last });
  return <MatrixPage env={env} subject={subject} />;
});
