import { Prisma } from '@/lib/generated/sqlite/client';
import type { Db } from './db';

const ROWS_AT_ONCE = 500;

export interface Table {
  name: Prisma.ModelName;
  key: string[];
  /** Its key is numbered by the database. */
  counts: boolean;
}

type Row = Record<string, unknown>;

interface Rows {
  findMany(query: object): Promise<Row[]>;
  createMany(query: { data: Row[] }): Promise<unknown>;
}

function rowsOf(db: Db, { name }: Table): Rows {
  return db[(name.charAt(0).toLowerCase() + name.slice(1)) as Uncapitalize<Prisma.ModelName>] as unknown as Rows;
}

/** Our tables as an embedded store describes them, each after those that it refers to. */
export async function tablesOf(sqlite: Db): Promise<Table[]> {
  const tables = new Map<string, Table>();
  async function add(name: Prisma.ModelName): Promise<void> {
    if (tables.has(name)) return;
    const parents = await sqlite.$queryRaw<
      { table: Prisma.ModelName }[]
    >`SELECT "table" FROM pragma_foreign_key_list(${name})`;
    for (const { table } of parents) if (table !== name) await add(table);
    const key = await sqlite.$queryRaw<
      { name: string }[]
    >`SELECT name FROM pragma_table_info(${name}) WHERE pk > 0 ORDER BY pk`;
    const [created] = await sqlite.$queryRaw<{ sql: string }[]>`SELECT sql FROM sqlite_master WHERE name = ${name}`;
    tables.set(name, {
      name,
      key: key.map((column) => column.name),
      counts: created?.sql.includes('AUTOINCREMENT') ?? false,
    });
  }
  for (const name of Object.values(Prisma.ModelName)) await add(name);
  return [...tables.values()];
}

/** Copies every row, in flat memory, and gives how many there were. */
export async function copyTables(tables: readonly Table[], from: Db, to: Db): Promise<number> {
  let count = 0;
  for (const table of tables) {
    const orderBy = table.key.map((column) => ({ [column]: 'asc' }));
    for (let last: Row | undefined; ;) {
      const data = await rowsOf(from, table).findMany({
        where: last && after(last, table.key),
        orderBy,
        take: ROWS_AT_ONCE,
      });
      if (data.length === 0) break;
      await rowsOf(to, table).createMany({ data });
      count += data.length;
      last = data.at(-1);
    }
  }
  return count;
}

/** The rows whose key sorts after this one's, in a form that lets the database seek in its index. */
function after(row: Row, [column = '', ...rest]: readonly string[]): object {
  const beyond = { [column]: { gt: row[column] } };
  return rest.length === 0 ? beyond : { AND: [{ [column]: { gte: row[column] } }, { OR: [beyond, after(row, rest)] }] };
}

/** PostgreSQL, unlike SQLite, doesn't notice the numbers in rows that were copied in. */
export async function continueNumbering(postgresql: Db, tables: readonly Table[]): Promise<void> {
  for (const { name, key } of tables.filter(({ counts }) => counts)) {
    await postgresql.$queryRawUnsafe(
      `SELECT setval(pg_get_serial_sequence('"${name}"', '${key[0]}'), COALESCE(MAX("${key[0]}"), 0) + 1, false) FROM "${name}"`,
    );
  }
}
