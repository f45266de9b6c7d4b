import type { Db } from '@/lib/adapters/db/db';
import type { Contract } from '@/lib/domain/contracts/contract';
import type { LogRecord } from '@/lib/domain/payloads/log-record';
import { isPersonal } from '@/lib/domain/payloads/privacy';
import { contractJudge, deadLetterOf } from '@/lib/domain/payloads/sample/judge-record';
import type { addFaults, Fault } from '@/lib/domain/payloads/sample/observation';
import type { Sampled } from '@/lib/domain/payloads/sample/windows';
import { leavesOf } from '@/lib/domain/payloads/values';
import { memoize } from '@/lib/domain/verdict/memoize';
import { openRecords } from './open-records';

interface Examined {
  faults: Parameters<typeof addFaults>[1];
  /** By subject, with no personal data. */
  sampled: Map<string, Sampled[]>;
}

/** Only the records of subjects in `contracts` are held to a contract, and tallied. */
export async function examineRecords(
  db: Db,
  env: string,
  records: readonly LogRecord[],
  contracts: ReadonlyMap<string, Contract>,
): Promise<Examined> {
  const faults: Examined['faults'][number][] = [];
  const note = ({ position, time }: LogRecord, fault: Fault) => faults.push({ fault, position, time });
  const live: LogRecord[] = [];
  for (const record of records) {
    const deadLetter = deadLetterOf(record);
    if (deadLetter) note(record, deadLetter);
    else live.push(record);
  }

  const subjects = new Map(
    Array.from(contracts, ([subject, contract]) => {
      const mayTally = memoize((path: string) => isPersonal(contract, path) !== true);
      return [subject, { judge: contractJudge(contract), mayTally, sampled: [] as Sampled[] }];
    }),
  );
  const keys = await openRecords(db, env, live, 'key');
  for (const [
    record,
    {
      versions: [writer],
      payload: key,
    },
  ] of keys) {
    // A key that is plain bytes may look like an id by chance.
    if (!key && writer.subject.endsWith('-key'))
      note(record, { kind: 'undecodable', subject: writer.subject, version: writer.version });
  }
  for (const [record, { versions, payload }] of await openRecords(db, env, live, 'value')) {
    const { subject, version } = versions.find((each) => subjects.has(each.subject)) ?? versions[0];
    const own = subjects.get(subject);
    if (!payload) note(record, { kind: 'undecodable', subject, version });
    if (!payload || !own) continue;
    const leaves = leavesOf(payload);
    const key = record.key && { bytes: record.key.bytes, payload: keys.get(record)?.payload };
    for (const kind of own.judge({ key, payload, leaves })) note(record, { kind, subject });
    const tallied = leaves.filter(
      ({ path, type }) => own.mayTally(path) && !(type?.kind === 'scalar' && type.family === 'boolean'),
    );
    own.sampled.push({ position: record.position, time: record.time, version, leaves: tallied });
  }
  const withRecords = [...subjects].filter(([, { sampled }]) => sampled.length > 0);
  return { faults, sampled: new Map(withRecords.map(([subject, { sampled }]) => [subject, sampled])) };
}
