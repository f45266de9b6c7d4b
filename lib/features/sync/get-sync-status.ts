import { z } from 'zod';
import { logsByName } from '@/lib/adapters/log/log-config';
import { environmentOf } from '@/lib/features/context';
import { name } from '@/lib/features/inputs';
import { query } from '@/lib/features/use-case';

export const getSyncStatus = query({
  summary: "How far syncing has come, and the age and health of each source's evidence",
  permission: 'read',
  input: z.object({ env: name }),
  async run(reading, { env }) {
    const { db, now } = reading;
    const { kafka, policy } = environmentOf(reading, env);
    // In this order, so that the sources are at least as new as the sync that is reported complete.
    const state = await db.environment.findUnique({ where: { name: env } });
    const statuses = await db.sourceStatus.findMany({ where: { env } });
    const sources = ['registry', ...logsByName(kafka).keys()].map((source) => {
      const status = statuses.find((each) => each.source === source);
      const evidenceAt = status?.evidenceAt ?? null;
      return {
        source,
        evidenceAt,
        stale: evidenceAt === null || now.getTime() - evidenceAt.getTime() > policy.maxEvidenceAge,
        error: status?.error ?? null,
      };
    });
    const times = sources.map(({ evidenceAt }) => evidenceAt?.getTime() ?? NaN);
    return {
      completed: state?.syncCompleted ?? 0,
      syncing: state === null || state.syncRequested > state.syncCompleted,
      /** Of the oldest source; null until each has been read once. */
      evidenceAt: times.some(Number.isNaN) ? null : new Date(Math.min(...times)),
      stale: sources.some(({ stale }) => stale),
      sources,
      /** Why the last sync broke off, where that was no source's fault. */
      error: state?.syncError ?? null,
    };
  },
});
