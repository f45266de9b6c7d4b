import type { EnvironmentConfig } from '@/lib/adapters/config/config';
import { syncLogs } from '@/lib/features/census/sync-logs';
import type { Context } from '@/lib/features/context';
import { assignOwners } from '@/lib/features/contracts/assign-owners';
import { recordSightings } from '@/lib/features/inventory/record-sightings';
import { job } from '@/lib/features/job';
import { sampleTopics } from '@/lib/features/payloads/sample-topics';
import { refreshReviews } from '@/lib/features/reviews/refresh-reviews';
import { reviewNewVersions } from '@/lib/features/reviews/review-new-versions';
import { syncSchemas } from '@/lib/features/schemas/sync-schemas';
import { watchTopics } from '@/lib/features/topics/watch-topics';
import { withProgress } from '@/lib/features/topics/with-progress';
import { watchSubjects } from '@/lib/features/verdicts/watch-subjects';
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

    // Whoever waits for this sync hears of a crash at once, and the next sync is the retry.
    const syncError = await gatherEvidence(context, environment).then(
      () => null,
      (error: unknown) => {
        context.log.error({ err: error, env }, 'A sync broke off');
        return "The sync broke off. The worker's log has the cause.";
      },
    );
    await db.environment.update({
      where,
      data: { syncCompleted: syncRequested, syncEndedAt: context.now(), syncError },
    });
  },
});

/** Each step builds on those before it. A source's failure is recorded by its own step, and stops no other. */
async function gatherEvidence(context: Context, environment: EnvironmentConfig): Promise<void> {
  const env = environment.name;
  await syncSchemas(context, environment);
  await assignOwners(context, env);
  await withProgress(context, env, syncLogs(context, env));
  await recordSightings(context, environment);
  await reviewNewVersions(context, environment);
  await refreshReviews(context, environment);
  await watchSubjects.run(context, { env });
  await watchTopics(context, environment);
  await sampleTopics(context, environment);
}
