import { contractFilters } from '@/components/contracts/contract-filters';
import { ContractPage } from '@/components/contracts/contract-page';
import { apiPage } from '@/components/frame/api-page';

export default apiPage<'env' | 'subject'>(async ({ params: { env, subject }, readFilters, prefetch }) => {
  const { page } = readFilters(contractFilters);
  await Promise.all([
    prefetch('GET /api/environments/{env}/subjects/{subject}/contract', { env, subject }),
    prefetch('GET /api/environments/{env}/subjects/{subject}/contract/revisions', { env, subject, page }),
  ]);
  return <ContractPage env={env} subject={subject} />;
});
