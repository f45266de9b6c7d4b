import { auditFilters, auditInput } from '@/components/audit/audit-filters';
import { AuditLog } from '@/components/audit/audit-log';
import { apiPage } from '@/components/frame/api-page';

export default apiPage(async ({ readFilters, prefetch }) => {
  await prefetch('GET /api/audit', auditInput(readFilters(auditFilters)));
  return <AuditLog />;
});
