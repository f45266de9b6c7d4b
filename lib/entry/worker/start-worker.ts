import { SYSTEM } from '@/lib/domain/access/permissions';
import type { Context } from '@/lib/features/context';
import { queueAuditHead } from '@/lib/features/notifications/queue-audit-head';
import { queueDueSync, queueSync } from '@/lib/features/sync/request-sync';
import { transact } from '@/lib/features/transact';
import { JOBS } from './jobs';

const SYNC_TICK_MS = 1000;
const DAILY_TICK_MS = 10 * 60_000;

export async function startWorker(context: Context): Promise<void> {
  await context.queue.work(new Map(JOBS.map((job) => [job.name, (data) => job.run(context, job.data.parse(data))])));

  const every = (milliseconds: number, queue: () => Promise<void>) =>
    setInterval(
      () => void queue().catch((error: unknown) => context.log.error({ err: error }, "Can't schedule a job")),
      milliseconds,
    );
  for (const environment of context.config.environments) {
    await transact(context, SYSTEM, (transaction) => queueSync(transaction, environment.name));
    if (environment.syncInterval > 0) every(SYNC_TICK_MS, () => queueDueSync(context, environment));
  }
  await queueAuditHead(context);
  every(DAILY_TICK_MS, () => queueAuditHead(context));
}
