import type { EnvironmentConfig } from '@/lib/adapters/config/config';
import type { PartitionRange } from '@/lib/adapters/log/record-reader';
import { SYSTEM } from '@/lib/domain/access/permissions';
import { greatest } from '@/lib/domain/census/coverage';
import { align } from '@/lib/domain/diff/align';
import { findFindings } from '@/lib/domain/meaning/find-findings';
import { driftInWords, factorOf } from '@/lib/domain/payloads/sample/drift';
import { chartOf, findShift, type Shift } from '@/lib/domain/payloads/sample/find-shift';
import { firstShifted } from '@/lib/domain/payloads/sample/first-shifted';
import type { Sampled, Window } from '@/lib/domain/payloads/sample/windows';
import type { Context } from '@/lib/features/context';
import { transact } from '@/lib/features/transact';
import type { Drift } from '@/lib/generated/sqlite/client';
import { findNearestDeployment } from './find-nearest-deployment';
import { findSchema } from './open-records';

const SEARCH = { records: 400, rounds: 7 };
/** The size of an identifier or a hash means nothing. */
const IDENTIFIER = /(?:^|[._-])(?:id|key|hash)s?$|[a-z](?:Id|ID|Key|Hash)s?$/;

interface Series {
  topic: string;
  subject: string;
  windows: readonly Window[];
  retained: readonly PartitionRange[];
  /** Up to `size` of the subject's records, spread over a range. */
  resample: (range: PartitionRange, size: number) => Promise<Sampled[]>;
}

/** Opens a finding for each lasting change in a field's values, once for its cause. */
export async function watchDrift(context: Context, environment: EnvironmentConfig, series: Series): Promise<void> {
  const { db } = context;
  const { topic, subject, windows } = series;
  const about = { env: environment.name, topic, subject };
  const known = await db.drift.findMany({ where: about, orderBy: { settledAt: 'desc' } });
  for (const field of new Set(windows.flatMap(({ tallies }) => tallies.map(({ path }) => path)))) {
    const earlier = known.filter((drift) => drift.field === field);
    let since = earlier[0]?.settledAt.getTime();
    for (let shift; (shift = findShift(windows, field, since)); since = shift.settled.time) {
      if ((shift.kind !== 'all-default' && IDENTIFIER.test(field)) || (await isDeclared(context, about, field, shift)))
        continue;
      const { kind } = shift;
      const settledAt = new Date(shift.settled.time);
      const undone = earlier.find((drift) => undoes(shift, drift));
      const repeated = earlier.find((drift) => drift.kind === kind && (drift.expected || drift.dismissedAt === null));
      const same = undone ?? repeated;
      if (same) {
        const data = { settledAt, endedAt: undone ? settledAt : null, chart: JSON.stringify(chartOf(windows, field)) };
        Object.assign(same, await db.drift.update({ where: { id: same.id }, data }));
      } else {
        earlier.unshift(await openDrift(context, environment, series, field, shift));
      }
    }
  }
}

function undoes({ kind, step }: Shift, drift: Drift): boolean {
  const isOpposite = kind !== 'all-default' && drift.kind !== kind && drift.factor !== null;
  return isOpposite && drift.endedAt === null && Math.abs(Math.abs(step) - Math.log10(drift.factor ?? 1)) < 0.5;
}

/** A change of meaning that came with a schema version has a review of its own. */
async function isDeclared(
  { db }: Context,
  { env, subject }: { env: string; subject: string },
  field: string,
  shift: Shift,
): Promise<boolean> {
  if (shift.before.version === shift.proved.version) return false;
  const before = await findSchema(db, env, { subject, version: shift.before.version });
  const after = await findSchema(db, env, { subject, version: shift.proved.version });
  if (!before || !after) return false;
  const alignment = align({ before: before.model, after: after.model });
  return findFindings({ before, after, alignment }).some(({ paths }) => paths.includes(field));
}

async function openDrift(
  context: Context,
  environment: EnvironmentConfig,
  series: Series,
  field: string,
  shift: Shift,
): Promise<Drift> {
  const { topic, subject, windows } = series;
  const { kind } = shift;
  const env = environment.name;
  const factor = kind === 'all-default' ? null : factorOf(shift.step);
  const { partition, offset, beganAt } = await locate(series, field, shift);
  const deployment = await findNearestDeployment(
    { db: context.db, environment, now: context.now() },
    { subject, topic, beganAt },
  );
  return transact(context, SYSTEM, async ({ tx, now, audit }) => {
    const found = { kind, factor, partition, offset, beganAt, settledAt: new Date(shift.settled.time), foundAt: now };
    const drift = await tx.drift.create({
      data: { env, topic, subject, field, ...found, chart: JSON.stringify(chartOf(windows, field)) },
    });
    const suspect = deployment ? ` The nearest deployment is ${deployment.service} ${deployment.version}.` : '';
    const summary = `${field} ${driftInWords(kind, factor)}, from offset ${offset} of ${topic}, partition ${partition}.${suspect}`;
    const details = { drift: drift.id, field, topic, kind, factor, partition, offset, service: deployment?.service };
    audit({ action: 'drift.found', env, subject, summary, details });
    return drift;
  });
}

/** Narrows the start down in one partition, by sampling ever shorter ranges. */
async function locate({ windows, retained, resample }: Series, field: string, shift: Shift) {
  const [[number, first] = ['0', '0']] = Object.entries(shift.settled.offsets);
  const partition = Number(number);
  let found = { partition, offset: BigInt(first), beganAt: new Date(shift.settled.time) };
  const bounds = retained.find((range) => range.partition === partition);
  if (!bounds) return found;

  const offsetsOf = (some: readonly Window[]) => some.flatMap(({ offsets }) => offsets[partition] ?? []).map(BigInt);
  const low = offsetsOf(windows.filter(({ time }) => time <= shift.before.time)).at(-1) ?? 0n;
  const high = offsetsOf(windows.filter(({ time }) => time >= shift.proved.time))[0];
  let range = { partition, from: greatest(low, bounds.from), to: high === undefined ? bounds.to : high + 1n };
  for (let round = 0; round < SEARCH.rounds; round++) {
    const records = await resample(range, SEARCH.records);
    const index = firstShifted(records, field, shift);
    const record = records[index];
    if (!record) break;
    found = { partition, offset: BigInt(record.position.offset), beganAt: new Date(record.time) };
    const from = BigInt(records[index - 1]?.position.offset ?? range.from);
    if (range.to - range.from <= SEARCH.records || found.offset - from <= 1n) break;
    range = { partition, from, to: found.offset + 1n };
  }
  return found;
}
