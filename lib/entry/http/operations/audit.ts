import { exportAudit, listAudit } from '@/lib/features/audit/list-audit';
import { verifyAudit } from '@/lib/features/audit/verify-audit';

export const auditOperations = {
  'GET /api/audit': listAudit,
  'GET /api/audit/export': exportAudit,
  'GET /api/audit/verify': verifyAudit,
};
