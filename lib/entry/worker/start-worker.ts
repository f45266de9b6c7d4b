import { SYSTEM } from '@/lib/domain/access/permissions';
import type { Context } from '@/lib/features/context';
import { queueDueSync, queueSync } from '@/lib/features/sync/request-sync';
import { transact } from '@/lib/features/transact';
import { JOBS } from './jobs';

const SCHEDULE_TICK_MS = 1000;

export async function startWorker(context: Context): Promise<void> {
  await context.queue.work(new Map(JOBS.map((job) => [job.name, (data) => job.run(context, job.data.parse(data))])));

  for (const environment of context.config.environments) {
    await transact(context, SYSTEM, (transaction) => queueSync(transaction, environment.name));
    if (environment.syncInterval === 0) continue;
    setInterval(() => {
      queueDueSync(context, environment).catch((error: unknown) => {
        context.log.error({ err: error }, "Can't schedule a sync");
      });
    }, SCHEDULE_TICK_MS);
  }
}
