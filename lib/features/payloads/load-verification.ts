import { type Db, fromJson } from '@/lib/adapters/db/db';
import type { SubjectParties } from '@/lib/domain/inventory/readership';
import { type Met, standingOf, type VerificationStanding } from '@/lib/domain/payloads/verification';
import type { Evidence } from '@/lib/domain/verdict/evidence';
import { type Meeting, meetingsOf } from './load-meetings';

interface Named {
  service: string;
  version: string;
}

/** A result from any environment counts for the schemas that it covers. */
export async function loadStanding(db: Db, where: Named, meetings: readonly Meeting[]): Promise<VerificationStanding> {
  const rows = await db.testResult.findMany({ where, orderBy: { recordedAt: 'desc' } });
  const results = rows.map((row) => ({ ...row, covers: fromJson<Met[]>(row.covers) }));
  return standingOf(
    results,
    meetings.filter(({ certain }) => certain),
  );
}

/** Nothing for a service that reads nothing. */
export async function loadVerification(
  db: Db,
  named: Named,
  subjects: readonly SubjectParties[],
  evidence: readonly Evidence[],
): Promise<VerificationStanding | undefined> {
  if (subjects.every(({ readers }) => readers.length === 0)) return undefined;
  // Most services record none, and then what they will meet need not be worked out.
  if ((await db.testResult.count({ where: named })) === 0) return standingOf([], []);
  const readersOf = new Map(subjects.map(({ subject, readers }) => [subject, readers]));
  return loadStanding(
    db,
    named,
    evidence.flatMap((each) => meetingsOf(readersOf.get(each.subject) ?? [], each).meetings),
  );
}
