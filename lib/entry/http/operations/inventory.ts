import { claimGroups } from '@/lib/features/inventory/claim-groups';
import { confirmUnread, withdrawUnread } from '@/lib/features/inventory/confirm-unread';
import { listPaths } from '@/lib/features/inventory/list-paths';
import { publishVersion } from '@/lib/features/inventory/publish-version';
import { recordDeployment } from '@/lib/features/inventory/record-deployment';
import { recordRunning } from '@/lib/features/inventory/record-running';
import { recordUndeployment } from '@/lib/features/inventory/record-undeployment';
import { releaseGroups } from '@/lib/features/inventory/release-groups';
import { retireGroups } from '@/lib/features/inventory/retire-groups';

export const inventoryOperations = {
  'POST /api/service-versions': publishVersion,
  'POST /api/environments/{env}/deployments': recordDeployment,
  'PUT /api/environments/{env}/deployments': recordRunning,
  'POST /api/environments/{env}/undeployments': recordUndeployment,
  'POST /api/environments/{env}/claims': claimGroups,
  'POST /api/environments/{env}/releases': releaseGroups,
  'POST /api/environments/{env}/retirements': retireGroups,
  'GET /api/environments/{env}/subjects/{subject}/paths': listPaths,
  'PUT /api/environments/{env}/subjects/{subject}/unread': confirmUnread,
  'DELETE /api/environments/{env}/subjects/{subject}/unread': withdrawUnread,
};
