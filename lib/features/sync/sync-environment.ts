import { syncLogs } from '@/lib/features/census/sync-logs';
import { recordSightings } from '@/lib/features/inventory/record-sightings';
import { job } from '@/lib/features/job';
import { syncSchemas } from '@/lib/features/schemas/sync-schemas';
import { SYNC_JOB } from './request-sync';

export const syncEnvironment = job({
  ...SYNC_JOB,
  async run(context, { env }) {
    const { db } = context;
    const environment = context.config.environments.find(({ name }) => name === env);
    // It was queued under an earlier configuration.
    if (!environment) return;
    const started = { syncStartedAt: context.now() };
    const where = { name: env };
    const { syncRequested } = await db.environment.upsert({ where, create: { ...where, ...started }, update: started });

    await syncSchemas(context, environment);
    await syncLogs(context, env);
    await recordSightings(context, environment);

    await db.environment.update({ where, data: { syncCompleted: syncRequested, syncEndedAt: context.now() } });
  },
});
