import { getHealth } from '@/lib/features/get-health';
import { listNotifications, markNotificationsRead } from '@/lib/features/notifications/list-notifications';
import { getSyncStatus } from '@/lib/features/sync/get-sync-status';
import { requestSync } from '@/lib/features/sync/request-sync';

export const systemOperations = {
  'GET /api/health': getHealth,
  'GET /api/environments/{env}/sync': getSyncStatus,
  'POST /api/environments/{env}/sync': requestSync,
  'GET /api/notifications': listNotifications,
  'POST /api/notifications/read': markNotificationsRead,
};
