import { auditField, exportFieldAudit } from '@/lib/features/verdicts/audit-field';
import { canIDelete } from '@/lib/features/verdicts/can-i-delete';
import { canIDeploy } from '@/lib/features/verdicts/can-i-deploy';
import { deprecateField, undeprecateField } from '@/lib/features/verdicts/deprecate-field';
import { exportFields, listDeprecatedFields, listUnusedFields } from '@/lib/features/verdicts/list-fields';
import { listTroubles } from '@/lib/features/verdicts/list-troubles';

export const verdictOperations = {
  'POST /api/environments/{env}/can-i-deploy': canIDeploy,
  'GET /api/environments/{env}/subjects/{subject}/versions/{version}/can-i-delete': canIDelete,
  'GET /api/environments/{env}/subjects/{subject}/fields/{path}': auditField,
  'GET /api/environments/{env}/subjects/{subject}/fields/{path}/export': exportFieldAudit,
  'PUT /api/environments/{env}/subjects/{subject}/fields/{path}/deprecation': deprecateField,
  'DELETE /api/environments/{env}/subjects/{subject}/fields/{path}/deprecation': undeprecateField,
  'GET /api/environments/{env}/fields/deprecated': listDeprecatedFields,
  'GET /api/environments/{env}/fields/unused': listUnusedFields,
  'GET /api/environments/{env}/fields/export': exportFields,
  'GET /api/environments/{env}/troubles': listTroubles,
};
