import { z } from 'zod';
import type { NotificationKind } from '@/lib/domain/notifications/kinds';
import { pageOf, paging } from '@/lib/features/inputs';
import { command, query } from '@/lib/features/use-case';

export const listNotifications = query({
  summary: 'List your notifications, newest first',
  permission: 'read',
  input: z.object(paging),
  async run({ db, actor: { email = '' } }, input) {
    const recipients = await db.recipient.findMany({
      where: { email },
      include: { notification: { omit: { details: true, teams: true } } },
      orderBy: [{ at: 'desc' }, { notificationId: 'asc' }],
      ...pageOf(input),
    });
    return {
      rows: recipients.map(({ notification, read }) => ({
        ...notification,
        kind: notification.kind as NotificationKind,
        read,
      })),
      total: await db.recipient.count({ where: { email } }),
      unread: await db.recipient.count({ where: { email, read: false } }),
    };
  },
});

export const markNotificationsRead = command({
  summary: 'Mark your notifications as read',
  permission: 'discuss',
  input: z.object({}),
  run: ({ tx, actor: { email = '' } }) =>
    tx.recipient.updateMany({ where: { email, read: false }, data: { read: true } }),
});
