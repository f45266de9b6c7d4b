import { apiPage } from '@/components/frame/api-page';
import { NotificationList } from '@/components/notifications/notification-list';
import { listFilters } from '@/lib/client/filters';

export default apiPage(async ({ readFilters, prefetch }) => {
  await prefetch('GET /api/notifications', { page: readFilters(listFilters).page });
  return <NotificationList />;
});
