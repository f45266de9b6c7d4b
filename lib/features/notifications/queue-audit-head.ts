import { SYSTEM } from '@/lib/domain/access/permissions';
import type { Context } from '@/lib/features/context';
import { transact } from '@/lib/features/transact';
import { NOTIFY_JOB } from './notify-job';

/** Sends the audit log's head hash out once a day (UTC), to be kept where whoever could rewrite the store can't reach. */
export async function queueAuditHead(context: Context): Promise<void> {
  const at = context.now().toISOString();
  const id = `audit-head-${at.slice(0, 10)}`;
  const head = await context.db.auditHead.findUnique({ where: { id: 1 }, select: { sequence: true, hash: true } });
  if (!head || (await context.db.notification.count({ where: { id } })) > 0) return;
  const text = `After entry ${head.sequence}, the audit log's head hash is ${head.hash}.`;
  await transact(context, SYSTEM, ({ enqueue }) =>
    enqueue(NOTIFY_JOB, { id, kind: 'audit-head', at, text, details: JSON.stringify(head) }),
  );
}
