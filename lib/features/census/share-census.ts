import { z } from 'zod';
import { type Db, inBatches } from '@/lib/adapters/db/db';
import { Budget, LONGEST_READING_MS } from '@/lib/adapters/log/budget';
import { type LogConfig, logsOf } from '@/lib/adapters/log/log-config';
import { openLog } from '@/lib/adapters/log/open-log';
import { countOffsets, unreadRanges } from '@/lib/domain/census/coverage';
import { toJson } from '@/lib/domain/json';
import { type Context, environmentOf } from '@/lib/features/context';
import { job } from '@/lib/features/job';
import type { Partition } from '@/lib/generated/sqlite/client';
import { type PartitionScan, startScan } from './partition-scan';
import { loadUsage, scanLog } from './scan-log';
import type { LogName } from './store-topics';

/** Fewer unread offsets are read sooner than they are handed out. */
const WORTH_SHARING = { partition: 10_000, log: 1_000_000 };
/** Of a sync's budget, this much is kept for its own pass, which reads the small partitions. */
const KEPT_PART = 0.2;

const offset = z.coerce.bigint();
const sharedPartition = z.object({
  id: z.number(),
  revision: z.number(),
  topic: z.string(),
  bounds: z.object({ from: offset, to: offset }),
  unsettledFrom: offset.optional(),
  identity: z.string().nullable(),
  aheadOfGroups: offset.optional(),
  awaited: z.boolean(),
});

type SharedPartition = z.output<typeof sharedPartition>;

export const readCensusShare = job({
  name: 'read-census-share',
  data: z.object({
    env: z.string(),
    source: z.string(),
    readers: z.number(),
    until: z.number(),
    partitions: z.array(sharedPartition),
  }),
  async run(context, { env, source, readers, until, partitions }) {
    const config = logsOf(environmentOf(context, env)).get(source);
    const rows = await loadRows(context.db, partitions);
    const scans = partitions.flatMap((each) => {
      const row = rows.get(each.id);
      return row?.revision === each.revision ? scanOf(row, each) : [];
    });
    const part = (until - Date.now()) / LONGEST_READING_MS;
    // Where a partition has changed, a later survey has overtaken this one, or this share has spent its budget before.
    if (!config || part <= 0 || scans.length < partitions.length) return;
    const log = await openLog(config);
    const portion = { readers, part: Math.min(part, 1 - KEPT_PART) };
    await scanLog(context, { env, source }, log, config, scans, portion).finally(() => log.close());
  },
});

/**
 * Has every worker read a share of a large backlog, brings `scans` up to date with what they committed, and gives the
 * part of the sync's budget that is left. Nothing depends on a share: the sync's own pass reads what one has left.
 */
export async function shareCensus(
  { db, queue: { workers }, now }: Pick<Context, 'db' | 'queue' | 'now'>,
  name: LogName,
  { maxBytesPerSecond }: LogConfig,
  scans: readonly PartitionScan[],
): Promise<number> {
  if (!workers) return 1;
  const large = scans
    .filter((scan) => !scan.stopped && !scan.compacts)
    .map((scan) => ({ scan, unread: Number(countOffsets(unreadRanges(scan.coverage, scan.bounds))) }))
    .filter(({ unread }) => unread >= WORTH_SHARING.partition)
    .sort((a, b) => b.unread - a.unread);
  if (large.reduce((sum, { unread }) => sum + unread, 0) < WORTH_SHARING.log) return 1;
  const readers = Math.min(await workers.count(), large.length);
  if (readers < 2) return 1;

  const shares = Array.from({ length: readers }, () => ({ unread: 0, partitions: [] as SharedPartition[] }));
  for (const { scan, unread } of large) {
    const lightest = shares.reduce((a, b) => (b.unread < a.unread ? b : a));
    lightest.unread += unread;
    lightest.partitions.push(sharedPartition.parse({ ...scan.row, ...scan }));
  }
  const until = Date.now() + LONGEST_READING_MS * (1 - KEPT_PART);
  const jobs = shares.map(({ partitions }, index) => ({
    name: readCensusShare.name,
    key: toJson([name, index]),
    data: JSON.parse(toJson({ ...name, readers, until, partitions })) as object,
  }));

  const budget = new Budget(maxBytesPerSecond || Infinity, Infinity);
  const before = await loadUsage(db, name, now());
  await workers.share(jobs, until);
  const after = await loadUsage(db, name, now());
  budget.spent = after.day === before.day ? after.bytes - before.bytes : Number.MAX_SAFE_INTEGER;

  const rows = await loadRows(
    db,
    large.map(({ scan }) => scan.row),
  );
  for (const { scan } of large) {
    const row = rows.get(scan.row.id);
    const { bounds, identity, previousEnd, problem } = scan;
    if (row?.startOffset === bounds.from && row.endOffset === bounds.to && row.identity === identity) {
      Object.assign(scan, scanOf(row, scan), { previousEnd, problem });
    }
  }
  return Math.max(KEPT_PART, budget.partLeft());
}

function scanOf(row: Partition, shared: Omit<SharedPartition, 'id' | 'revision'>): PartitionScan {
  const { topic, bounds, unsettledFrom, identity, aheadOfGroups, awaited } = shared;
  const survey = { number: row.number, bounds, unsettledFrom, identity: identity ?? undefined };
  return startScan(row, survey, { topic, compacts: false, aheadOfGroups, awaited });
}

async function loadRows(db: Db, partitions: readonly { id: number }[]): Promise<Map<number, Partition>> {
  const rows = new Map<number, Partition>();
  for (const ids of inBatches(partitions.map(({ id }) => id))) {
    for (const row of await db.partition.findMany({ where: { id: { in: ids } } })) rows.set(row.id, row);
  }
  return rows;
}
