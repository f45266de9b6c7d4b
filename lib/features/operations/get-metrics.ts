import { Readable } from 'node:stream';
import { collectDefaultMetrics, Gauge, Histogram, Registry } from 'prom-client';
import { z } from 'zod';
import { Download } from '@/lib/features/download';
import { query } from '@/lib/features/use-case';

const registry = new Registry();
const registers = [registry];
let collectsDefaults = false;

export const requestSeconds = new Histogram({
  name: 'readership_request_seconds',
  help: "How long this process took to answer the API's requests",
  labelNames: ['operation', 'status'],
  buckets: [0.005, 0.025, 0.1, 0.5, 2, 10],
  registers,
});

const gauge = (name: string, help: string, ...labelNames: string[]) =>
  new Gauge({ name: `readership_${name}`, help, labelNames, registers });
const evidenceAge = gauge('evidence_age_seconds', "The age of a source's last good reading", 'env', 'source');
const sourceFailing = gauge('source_failing', 'Whether the last reading of a source failed', 'env', 'source');
const syncsWaiting = gauge('syncs_waiting', 'Syncs that were asked for and have not ended', 'env');
const openReviews = gauge('open_reviews', 'Reviews that wait for sign-off', 'env');

export const getMetrics = query({
  summary: "Metrics in Prometheus's text format",
  permission: 'read',
  input: z.object({}),
  async run({ db, now }) {
    // Only once someone asks, since it samples the event loop from then on.
    if (!collectsDefaults) collectDefaultMetrics({ register: registry });
    collectsDefaults = true;

    const [sources, environments] = [await db.sourceStatus.findMany(), await db.environment.findMany()];
    const reviews = await db.review.groupBy({ by: 'env', where: { state: 'open' }, _count: true });
    for (const each of [evidenceAge, sourceFailing, syncsWaiting, openReviews]) each.reset();
    for (const { env, source, evidenceAt, error } of sources) {
      evidenceAge.set({ env, source }, evidenceAt ? (now.getTime() - evidenceAt.getTime()) / 1000 : Infinity);
      sourceFailing.set({ env, source }, Number(error !== null));
    }
    for (const { name: env, syncRequested, syncCompleted } of environments) {
      syncsWaiting.set({ env }, syncRequested - syncCompleted);
      openReviews.set({ env }, reviews.find((each) => each.env === env)?._count ?? 0);
    }
    return new Download('metrics.txt', registry.contentType, Readable.from([Buffer.from(await registry.metrics())]));
  },
});
