import { apiPage } from '@/components/frame/api-page';
import { overviewFilters, VERSIONS_PER_PAGE } from '@/components/subjects/subject-filters';
import { SubjectOverview } from '@/components/subjects/subject-overview';

export default apiPage<'env' | 'subject'>(async ({ params: { env, subject }, readFilters, prefetch }) => {
  const { versionsPage: page, version } = readFilters(overviewFilters);
  await Promise.all([
    prefetch('GET /api/environments/{env}/subjects/{subject}/versions', {
      env,
      subject,
      page,
      pageSize: VERSIONS_PER_PAGE,
    }),
    // A version that doesn't parse has no tree. The page says why, and shows the rest.
    prefetch('GET /api/environments/{env}/subjects/{subject}/tree', { env, subject, version }).catch(() => undefined),
  ]);
  return <SubjectOverview env={env} subject={subject} />;
});
