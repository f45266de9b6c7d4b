import { z } from 'zod';
import { fromJson } from '@/lib/adapters/db/db';
import { type ChartPoint, driftInWords, type DriftKind } from '@/lib/domain/payloads/sample/drift';
import { environmentOf } from '@/lib/features/context';
import { flag, name, pageOf, paging } from '@/lib/features/inputs';
import { query } from '@/lib/features/use-case';
import { findNearestDeployment } from './find-nearest-deployment';

export const listDrift = query({
  summary: 'Fields whose values changed with no change to their schema, the newest first',
  permission: 'read',
  /** `all` takes in those that were dismissed. */
  input: z.object({
    env: name,
    subject: name.optional(),
    field: name.optional(),
    topic: name.optional(),
    all: flag.default(false),
    ...paging,
  }),
  async run(reading, { all, page, pageSize, ...filters }) {
    const { db, now } = reading;
    const scene = { db, now, environment: environmentOf(reading, filters.env) };
    const where = { ...filters, ...(!all && { dismissedAt: null }) };
    const rows = [];
    for (const { settledAt: _, ...row } of await db.drift.findMany({
      where,
      orderBy: { id: 'desc' },
      ...pageOf({ page, pageSize }),
    })) {
      const kind = row.kind as DriftKind;
      // Asked now, since a pipeline may have recorded its deployment late.
      const deployment = (await findNearestDeployment(scene, row)) ?? null;
      rows.push({
        ...row,
        kind,
        what: driftInWords(kind, row.factor),
        chart: fromJson<ChartPoint[]>(row.chart),
        deployment,
      });
    }
    return { rows, total: await db.drift.count({ where }) };
  },
});
