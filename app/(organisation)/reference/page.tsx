import { parseAsString } from 'nuqs/server';
import { apiPage } from '@/components/frame/api-page';
import { ApiReference, type ApiDescription } from '@/components/reference/api-reference';
import { fetchInProcess } from '@/lib/client/call-api-in-process';

export default apiPage(async ({ readFilters }) => {
  const { area } = readFilters({ area: parseAsString.withDefault('Verdicts') });
  const description = (await (await fetchInProcess('/api/openapi.json')).json()) as ApiDescription;
  return <ApiReference description={description} area={area} />;
});
