import { z } from 'zod';
import type { Db } from '@/lib/adapters/db/db';
import { environmentOf } from '@/lib/features/context';
import { tableDownload } from '@/lib/features/download';
import { flag, name, pageOf, paging, search, type Page } from '@/lib/features/inputs';
import { query } from '@/lib/features/use-case';
import type { Prisma } from '@/lib/generated/sqlite/client';
import { type DeprecatedField, describeDeprecation, WITH_COUNTS } from './describe-deprecation';

const filters = z.object({ env: name, search });
const format = z.enum(['csv', 'json']).default('csv');

const UNUSED_ROWS = {
  select: { subject: true, field: true, requiredBy: true },
  orderBy: [{ subject: 'asc' }, { field: 'asc' }],
} satisfies Prisma.UnusedFieldFindManyArgs;

type Asked = z.output<typeof filters> & { page: number; pageSize: number };

function matching({ env, search }: z.output<typeof filters>) {
  return { env, ...(search && { searchText: { contains: search.toLowerCase() } }) };
}

async function findDeprecated(
  db: Db,
  now: Date,
  asked: Asked & { held?: boolean | undefined },
): Promise<Page<DeprecatedField>> {
  const where = { ...matching(asked), ...(asked.held && { state: { in: ['blocked', 'unknown'] } }) };
  const rows = await db.deprecation.findMany({
    where,
    include: WITH_COUNTS,
    orderBy: [{ targetDate: { sort: 'asc', nulls: 'last' } }, { id: 'asc' }],
    ...pageOf(asked),
  });
  return { rows: rows.map((row) => describeDeprecation(row, now)), total: await db.deprecation.count({ where }) };
}

async function findUnused(db: Db, asked: Asked): Promise<Page<{ subject: string; field: string; requiredBy: number }>> {
  const where = matching(asked);
  const rows = await db.unusedField.findMany({ where, ...UNUSED_ROWS, ...pageOf(asked) });
  return { rows, total: await db.unusedField.count({ where }) };
}

/** Each batch starts at the last one's end: counting and skipping rows for each would take quadratic time. */
async function* walkUnused(db: Db, asked: z.output<typeof filters>): AsyncGenerator<object> {
  for (let after: Prisma.UnusedFieldWhereInput = {}; ;) {
    const rows = await db.unusedField.findMany({ where: { ...matching(asked), ...after }, ...UNUSED_ROWS, take: 1000 });
    const last: (typeof rows)[number] | undefined = rows.at(-1);
    if (!last) return;
    yield* rows;
    after = { subject: { gte: last.subject }, OR: [{ subject: { gt: last.subject } }, { field: { gt: last.field } }] };
  }
}

async function* everyRow<Row>(
  find: (paging: { page: number; pageSize: number }) => Promise<Page<Row>>,
): AsyncGenerator<Row> {
  const pageSize = 500;
  for (let page = 1, more = true; more; page++) {
    const { rows } = await find({ page, pageSize });
    yield* rows;
    more = rows.length === pageSize;
  }
}

export const listDeprecatedFields = query({
  summary: 'Deprecated fields, the soonest due first, each with its blockers over time',
  permission: 'read',
  /** `held` keeps those whose removal is blocked or unknown. */
  input: filters.extend({ ...paging, held: flag.optional() }),
  run: (reading, input) =>
    findDeprecated(reading.db, reading.now, { ...input, env: environmentOf(reading, input.env).name }),
});

export const listUnusedFields = query({
  summary: 'Fields that no reader uses, in subjects whose readers are all known',
  permission: 'read',
  input: filters.extend(paging),
  run: (reading, input) => findUnused(reading.db, { ...input, env: environmentOf(reading, input.env).name }),
});

export const exportFields = query({
  summary: 'The deprecated or the unused fields, as a file',
  permission: 'read',
  input: filters.extend({ list: z.enum(['deprecated', 'unused']).default('deprecated'), format }),
  run(reading, input) {
    const { db, now } = reading;
    environmentOf(reading, input.env);
    if (input.list === 'unused') {
      const rows = walkUnused(db, input);
      return Promise.resolve(tableDownload('unused-fields', input.format, ['subject', 'field', 'requiredBy'], rows));
    }
    const columns = [
      'subject',
      'field',
      'state',
      'blocking',
      'unknown',
      'targetDate',
      'kind',
      'replacement',
      'note',
      'deprecatedBy',
      'deprecatedAt',
    ];
    const rows = everyRow((page) => findDeprecated(db, now, { ...input, ...page }));
    return Promise.resolve(tableDownload('deprecated-fields', input.format, columns, rows));
  },
});
