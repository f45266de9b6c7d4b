import { apiPage } from '@/components/frame/api-page';
import { DiffPage } from '@/components/subjects/diff-page';
import { diffFilters } from '@/components/subjects/subject-filters';

export default apiPage<'env' | 'subject'>(async ({ params: { env, subject }, readFilters, prefetch }) => {
  const { before, after, propose } = readFilters(diffFilters);
  // Where a version is missing or doesn't parse, the page says so under its pickers.
  await (
    propose
      ? prefetch('GET /api/environments/{env}/subjects/{subject}/tree', { env, subject, version: before })
      : prefetch('GET /api/environments/{env}/subjects/{subject}/diff', { env, subject, before, after })
  ).catch(() => undefined);
  return <DiffPage env={env} subject={subject} />;
});
