import { z } from 'zod';
import { logsOf } from '@/lib/adapters/log/log-config';
import { environmentOf } from '@/lib/features/context';
import { name } from '@/lib/features/inputs';
import { ageOf } from '@/lib/features/topics/load-evidence-age';
import { query } from '@/lib/features/use-case';

export const getSyncStatus = query({
  summary: "How far syncing has come, and the age, health and coverage of each source's evidence",
  permission: 'read',
  input: z.object({ env: name }),
  async run(reading, { env }) {
    const { db, now } = reading;
    const logs = logsOf(environmentOf(reading, env));
    // In this order, so that the sources are at least as new as the sync that is reported complete.
    const state = await db.environment.findUnique({ where: { name: env } });
    const statuses = await db.sourceStatus.findMany({ where: { env } });
    const coverages = await db.logCoverage.findMany({ where: { env }, omit: { env: true } });
    const usages = await db.logUsage.findMany({ where: { env, day: now.toISOString().slice(0, 10) } });

    const sources = ['registry', ...logs.keys()].map((source) => {
      const isIt = (row: { source: string }) => row.source === source;
      const status = statuses.find(isIt);
      return {
        source,
        ...ageOf(reading, env, status?.evidenceAt ?? null),
        error: status?.error ?? null,
        /** Of a log that has topics. It grows while a sync runs. */
        coverage: coverages.find(isIt) ?? null,
        bytesToday: Number(usages.find(isIt)?.bytes ?? 0),
        /** 0 means no limit. */
        maxBytesPerDay: logs.get(source)?.maxBytesPerDay ?? 0,
      };
    });
    const times = sources.map(({ evidenceAt }) => evidenceAt?.getTime() ?? NaN);
    const sum = (part: 'offsets' | 'unread') =>
      sources.reduce((all, { coverage }) => all + (coverage?.[part] ?? 0n), 0n);
    return {
      completed: state?.syncCompleted ?? 0,
      syncing: !state?.syncEndedAt || state.syncRequested > state.syncCompleted,
      /** Of the oldest source; null until each has been read once. */
      evidenceAt: times.some(Number.isNaN) ? null : new Date(Math.min(...times)),
      stale: sources.some(({ stale }) => stale),
      sources,
      /** The retained offsets of all logs, and those of them that have not been read. */
      coverage: { offsets: sum('offsets'), unread: sum('unread') },
      /** Why the last sync broke off, where that was no source's fault. */
      error: state?.syncError ?? null,
    };
  },
});
