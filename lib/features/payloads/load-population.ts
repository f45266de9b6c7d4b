import { type Db, fromJson } from '@/lib/adapters/db/db';
import { type Population, populationOf } from '@/lib/domain/payloads/sample/population';
import { isPersonal } from '@/lib/domain/payloads/privacy';
import type { Window } from '@/lib/domain/payloads/sample/windows';
import { loadContract } from '@/lib/features/contracts/load-contract';

/** Do real records fill in a field's replacement? Nothing where no sample can say. */
export async function loadPopulation(
  db: Db,
  {
    env,
    subject,
    field,
    replacement,
  }: { env: string; subject: string; field: string; replacement: string | undefined },
): Promise<Population | undefined> {
  if (replacement === undefined) return undefined;
  const rows = await db.fieldSeries.findMany({ where: { env, subject } });
  if (rows.length === 0 || isPersonal(await loadContract(db, env, subject), replacement)) return undefined;
  return populationOf(
    rows.map(({ windows }) => fromJson<Window[]>(windows)),
    field,
    replacement,
  );
}
