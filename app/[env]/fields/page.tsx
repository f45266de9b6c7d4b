import { apiPage } from '@/components/frame/api-page';
import { fieldTab } from '@/components/verdicts/field-filters';
import { FieldList } from '@/components/verdicts/field-list';
import { listFilters } from '@/lib/client/filters';

export default apiPage<'env'>(async ({ params: { env }, readFilters, prefetch }) => {
  await prefetch(`GET /api/environments/{env}/fields/${readFilters(fieldTab).tab}`, {
    env,
    ...readFilters(listFilters),
  });
  return <FieldList env={env} />;
});
