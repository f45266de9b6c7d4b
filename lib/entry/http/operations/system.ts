import { listNotifications, markNotificationsRead } from '@/lib/features/notifications/list-notifications';
import { getEditorSchema } from '@/lib/features/operations/editor-schemas';
import { getHealth, getLiveness } from '@/lib/features/operations/get-health';
import { getMetrics } from '@/lib/features/operations/get-metrics';
import { getSyncStatus } from '@/lib/features/sync/get-sync-status';
import { requestSync } from '@/lib/features/sync/request-sync';

export const systemOperations = {
  'GET /api/health': getHealth,
  'GET /api/live': getLiveness,
  'GET /api/editor-schemas/{file}': getEditorSchema,
  'GET /api/metrics': getMetrics,
  'GET /api/environments/{env}/sync': getSyncStatus,
  'POST /api/environments/{env}/sync': requestSync,
  'GET /api/notifications': listNotifications,
  'POST /api/notifications/read': markNotificationsRead,
};
