import type { Prisma } from '@/lib/generated/sqlite/client';
import { type Db, inBatches } from './db';

/** Below the oldest limit that either database has had. */
const MOST_PARAMETERS = 999;

type Row<Model extends Prisma.ModelName> = Prisma.TypeMap['model'][Model]['payload']['scalars'];

/** For thousands of rows, on which `createMany` spends most of its time building the statement. It fills in no default. */
export async function insertRows<Model extends Prisma.ModelName>(
  db: Db,
  table: Model,
  rows: readonly Omit<Row<Model>, 'id'>[],
): Promise<void> {
  const columns = Object.keys(rows[0] ?? {}) as (keyof (typeof rows)[number] & string)[];
  const head = `INSERT INTO "${table}" (${columns.map((column) => `"${column}"`).join(', ')}) VALUES (`;
  for (const batch of rows.length === 0 ? [] : inBatches(rows, Math.floor(MOST_PARAMETERS / columns.length))) {
    const values = batch.flatMap((row) => columns.map((column) => row[column]));
    const parts = [...values.map((_, at) => (at === 0 ? head : at % columns.length === 0 ? '), (' : ', ')), ')'];
    await db.$executeRaw(Object.assign(parts, { raw: parts }), ...values);
  }
}
