import type { Db } from '@/lib/adapters/db/db';
import { Budget } from '@/lib/adapters/log/budget';
import type { Log } from '@/lib/adapters/log/log';
import type { KafkaConfig } from '@/lib/adapters/log/log-config';
import { planReadings } from '@/lib/domain/census/plan-readings';
import { Reading, type ReadingPlan } from '@/lib/domain/census/reading';
import type { Context } from '@/lib/features/context';
import { commitScans } from './commit-scans';
import { collect, type PartitionScan } from './partition-scan';
import { planRereading } from './plan-rereading';
import type { LogName } from './store-topics';

const COMMIT_INTERVAL_MS = 3000;
const DAY_MS = 24 * 60 * 60 * 1000;
/** Of the day's budget: one share is kept from the backlog for new records, and another is for compacted topics. */
const SHARE = 0.1;
const RECHECK_BYTES = { perDay: 5 * 1024 ** 3, perSync: 64 * 1024 ** 2, atOnce: 16 * 1024 ** 2 };
/** A backlog beyond this is probed first, even where no budget holds it back. */
const LARGE_BACKLOG = 8 * 1024 ** 3;

type Limits = Pick<KafkaConfig, 'maxBytesPerSecond' | 'maxBytesPerDay'>;

/** What one of several `readers` at once, or one pass of several, may spend of a sync's budget. */
interface Portion {
  readers: number;
  part: number;
}

/** Reads what the budget allows of these partitions, committing as it goes so that a restart resumes. */
export async function scanLog(
  context: Pick<Context, 'db' | 'now'>,
  name: LogName,
  log: Log,
  limits: Limits,
  scans: readonly PartitionScan[],
  { readers, part }: Portion,
): Promise<void> {
  const { db } = context;
  const now = context.now();
  const perDay = limits.maxBytesPerDay || Infinity;
  const usage = await loadUsage(db, name, now);
  const recheckRate = Math.min(perDay * SHARE, RECHECK_BYTES.perDay) / DAY_MS;
  const recheckBytes = RECHECK_BYTES.atOnce + recheckRate * (now.getTime() % DAY_MS) - usage.recheckBytes;
  const { repairs, rechecks } = await planRereading(db, scans, Math.min(recheckBytes, RECHECK_BYTES.perSync), now);

  // A reader that is alone comes last, and so need leave nothing for another.
  const leftToday = (perDay - usage.bytes) * (readers > 1 ? part / readers : 1);
  const budget = new Budget((limits.maxBytesPerSecond || Infinity) / readers, leftToday, part);
  const byName = new Map(scans.map((scan) => [`${scan.partition} ${scan.topic}`, scan]));
  const scanOf = ({ partition, topic }: ReadingPlan) => byName.get(`${partition} ${topic}`);
  let commitAt = performance.now() + COMMIT_INTERVAL_MS;
  let rechecksBeganAt = Infinity;
  let recorded = 0;

  async function commit(chosen: readonly PartitionScan[]): Promise<void> {
    if (budget.spent > recorded) {
      const rechecked = Math.max(0, budget.spent - Math.max(recorded, rechecksBeganAt));
      await addUsage(db, name, usage.day, budget.spent - recorded, rechecked);
      recorded = budget.spent;
    }
    await commitScans(db, chosen, now);
    commitAt = performance.now() + COMMIT_INTERVAL_MS;
  }

  async function read(plans: readonly ReadingPlan[], isBacklog: boolean): Promise<void> {
    const reserve = isBacklog ? (limits.maxBytesPerDay * SHARE) / readers : 0;
    let open = plans.filter((plan) => !scanOf(plan)?.stopped).map((plan) => new Reading(plan));
    while (open.length > 0 && budget.left(reserve) > 0) {
      await log.read(open, budget.allowance(reserve, commitAt));
      for (const reading of open) {
        const scan = scanOf(reading.plan);
        if (scan) collect(scan, reading);
      }
      if (performance.now() >= commitAt) await commit(scans.filter((scan) => scan.uncommitted.length > 0));
      open = open.filter((reading) => !reading.done);
    }
  }

  const stages = planReadings(
    () => scans.filter((scan) => !scan.stopped),
    () => Math.min(budget.left(), LARGE_BACKLOG),
  );
  for (const { plans, isBacklog } of stages) await read(plans, isBacklog);
  await read(repairs, true);
  rechecksBeganAt = budget.spent;
  await read(rechecks, true);
  await commit(scans);
}

export async function loadUsage(
  db: Db,
  name: LogName,
  now: Date,
): Promise<{ day: string; bytes: number; recheckBytes: number }> {
  const day = now.toISOString().slice(0, 10);
  const row = await db.logUsage.findFirst({ where: { ...name, day } });
  return { day, bytes: Number(row?.bytes ?? 0), recheckBytes: Number(row?.recheckBytes ?? 0) };
}

/** In increments, since several workers may be reading the same log. */
async function addUsage(db: Db, name: LogName, day: string, bytes: number, recheckBytes: number): Promise<void> {
  await db.logUsage.updateMany({ where: { ...name, day: { lt: day } }, data: { day, bytes: 0, recheckBytes: 0 } });
  await db.logUsage.upsert({
    where: { env_source: name },
    create: { ...name, day, bytes, recheckBytes },
    update: { bytes: { increment: bytes }, recheckBytes: { increment: recheckBytes } },
  });
}
