import { claimGroups } from '@/lib/features/inventory/claim-groups';
import { confirmUnread, withdrawUnread } from '@/lib/features/inventory/confirm-unread';
import { getGraph } from '@/lib/features/inventory/get-graph';
import { getGroup } from '@/lib/features/inventory/get-group';
import { getReaderGrid } from '@/lib/features/inventory/get-reader-grid';
import { getService } from '@/lib/features/inventory/get-service';
import { listDisagreements } from '@/lib/features/inventory/list-disagreements';
import { listGroups } from '@/lib/features/inventory/list-groups';
import { listServiceDeployments, listServiceVersions } from '@/lib/features/inventory/list-service-history';
import { listServices } from '@/lib/features/inventory/list-services';
import { listPaths } from '@/lib/features/inventory/list-paths';
import { publishVersion } from '@/lib/features/inventory/publish-version';
import { recordDeployment } from '@/lib/features/inventory/record-deployment';
import { recordRunning } from '@/lib/features/inventory/record-running';
import { recordUndeployment } from '@/lib/features/inventory/record-undeployment';
import { releaseGroups } from '@/lib/features/inventory/release-groups';
import { retireGroups } from '@/lib/features/inventory/retire-groups';

export const inventoryOperations = {
  'GET /api/environments/{env}/services': listServices,
  'GET /api/environments/{env}/services/{service}': getService,
  'GET /api/environments/{env}/services/{service}/deployments': listServiceDeployments,
  'GET /api/environments/{env}/services/{service}/versions': listServiceVersions,
  'GET /api/environments/{env}/groups': listGroups,
  'GET /api/environments/{env}/groups/{group}': getGroup,
  'GET /api/environments/{env}/disagreements': listDisagreements,
  'GET /api/environments/{env}/graph': getGraph,
  'POST /api/service-versions': publishVersion,
  'POST /api/environments/{env}/deployments': recordDeployment,
  'PUT /api/environments/{env}/deployments': recordRunning,
  'POST /api/environments/{env}/undeployments': recordUndeployment,
  'POST /api/environments/{env}/claims': claimGroups,
  'POST /api/environments/{env}/releases': releaseGroups,
  'POST /api/environments/{env}/retirements': retireGroups,
  'GET /api/environments/{env}/subjects/{subject}/paths': listPaths,
  'GET /api/environments/{env}/subjects/{subject}/readers': getReaderGrid,
  'PUT /api/environments/{env}/subjects/{subject}/unread': confirmUnread,
  'DELETE /api/environments/{env}/subjects/{subject}/unread': withdrawUnread,
};
