import type { EnvironmentConfig } from '@/lib/adapters/config/config';
import { fromJson } from '@/lib/adapters/db/db';
import type { ReadRecords } from '@/lib/adapters/log/record-reader';
import { SYSTEM } from '@/lib/domain/access/permissions';
import { greatest } from '@/lib/domain/census/coverage';
import { type Contract, personalFields } from '@/lib/domain/contracts/contract';
import { sha256 } from '@/lib/domain/hash';
import { isPersonal } from '@/lib/domain/payloads/privacy';
import { addFaults, faultKeyOf, type Observation } from '@/lib/domain/payloads/sample/observation';
import { planSample } from '@/lib/domain/payloads/sample/plan-sample';
import { addToWindows, type Window } from '@/lib/domain/payloads/sample/windows';
import type { Context } from '@/lib/features/context';
import { loadContract } from '@/lib/features/contracts/load-contract';
import { transact } from '@/lib/features/transact';
import { examineRecords } from './examine-records';
import { watchDrift } from './watch-drift';

/** A first sample reaches back over all that is retained, so it is larger. */
const FIRST_SAMPLE = 4;

/** Samples the records that a topic has gained, and keeps only counts and offsets. */
export async function sampleTopic(
  context: Context,
  environment: EnvironmentConfig,
  { id: topicId, name: topic }: { id: number; name: string },
  read: ReadRecords,
): Promise<void> {
  const { db } = context;
  const env = environment.name;
  const contracts = new Map<string, Contract>();
  for (const { subject } of await db.topicSubject.findMany({
    where: { topicId, side: 'value' },
    orderBy: { subject: 'asc' },
  })) {
    contracts.set(subject, await loadContract(db, env, subject));
  }
  const partitions = await db.partition.findMany({ where: { topicId }, orderBy: { number: 'asc' } });
  const terms = termsOf(contracts);
  const stored = await db.topicSample.findUnique({ where: { topicId } });
  const cursors = fromJson<Record<number, string>>(stored?.cursors ?? '{}');
  const isRewound = partitions.some(({ number, endOffset }) => BigInt(cursors[number] ?? 0) > endOffset);
  const last = stored?.terms === terms && !isRewound ? stored : undefined;

  const retained = partitions.map(({ number, startOffset, endOffset }) => ({
    partition: number,
    from: startOffset,
    to: endOffset,
  }));
  const fresh = retained.map((range) => ({
    ...range,
    from: greatest(range.from, BigInt((last && cursors[range.partition]) ?? 0)),
  }));
  const ranges = planSample(fresh, (environment.payloads?.sampleSize ?? 0) * (last?.records ? 1 : FIRST_SAMPLE));
  const { records, problem = null } = ranges.length > 0 ? await read(topic, ranges) : { records: [] };
  const isDeadLetterTopic = (await db.deadLetterWatch.count({ where: { env, topic } })) > 0;
  const examine = (some: typeof records) => examineRecords(db, env, some, isDeadLetterTopic ? new Map() : contracts);
  const { faults, sampled } = await examine(records);

  const isRetained = ({ positions }: Observation) =>
    positions.some(({ partition, offset }) =>
      retained.some((each) => each.partition === partition && BigInt(offset) >= each.from),
    );
  const known = fromJson<Observation[]>(last?.observations ?? '[]').filter(isRetained);
  const observations = addFaults(known, faults);
  const series = new Map<string, Window[]>();
  for (const [subject, own] of sampled) {
    const row = last && (await db.fieldSeries.findUnique({ where: { topicId_subject: { topicId, subject } } }));
    const windows = fromJson<Window[]>(row?.windows ?? '[]');
    addToWindows(windows, own);
    series.set(subject, windows);
  }

  // Where nothing could be read, the same offsets are tried again.
  const reached =
    problem !== null && records.length === 0 ? fresh.map((range) => ({ ...range, to: range.from })) : retained;
  await transact(context, SYSTEM, async ({ tx, now, audit }) => {
    const data = {
      ...{ env, topic, terms, problem, sampledAt: now },
      cursors: JSON.stringify(Object.fromEntries(reached.map(({ partition, to }) => [partition, String(to)]))),
      records: (last?.records ?? 0n) + BigInt(records.length),
      observations: JSON.stringify(observations),
    };
    await tx.topicSample.upsert({ where: { topicId }, create: { topicId, ...data }, update: data });
    if (!last) await tx.fieldSeries.deleteMany({ where: { topicId } });
    for (const [subject, own] of series) {
      const windows = JSON.stringify(own);
      await tx.fieldSeries.upsert({
        where: { topicId_subject: { topicId, subject } },
        create: { topicId, env, subject, windows },
        update: { windows },
      });
    }
    const announced = new Set(fromJson<Observation[]>(stored?.observations ?? '[]').map(faultKeyOf));
    for (const each of observations) {
      if (each.kind !== 'undecodable' || isDeadLetterTopic || announced.has(faultKeyOf(each))) continue;
      const { subject, version, positions } = each;
      const summary = `${topic} has records of ${subject} v${version} whose body doesn't decode`;
      audit({ action: 'poison.found', env, subject, summary, details: { topic, version, positions } });
    }
  });

  if (stored && !last) await forgetPersonalDrift(context, env, contracts);
  for (const [subject, windows] of series) {
    const resample = async (range: (typeof retained)[number], size: number) =>
      (await examine((await read(topic, planSample([range], size))).records)).sampled.get(subject) ?? [];
    await watchDrift(context, environment, { topic, subject, windows, retained, resample });
  }
}

function termsOf(contracts: ReadonlyMap<string, Contract>): string {
  const terms = Array.from(contracts, ([subject, each]) => [
    subject,
    each.eventId,
    each.orderingKey,
    personalFields(each),
  ]);
  return sha256(JSON.stringify(terms));
}

/** A chart is a tally too. */
async function forgetPersonalDrift(
  { db }: Context,
  env: string,
  contracts: ReadonlyMap<string, Contract>,
): Promise<void> {
  for (const [subject, contract] of contracts) {
    for (const { id, field } of await db.drift.findMany({
      where: { env, subject },
      select: { id: true, field: true },
    })) {
      if (isPersonal(contract, field)) await db.drift.delete({ where: { id } });
    }
  }
}
