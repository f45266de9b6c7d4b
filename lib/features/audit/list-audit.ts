import { z } from 'zod';
import { fromJson, type Db } from '@/lib/adapters/db/db';
import { tableDownload } from '@/lib/features/download';
import { name, paging, whole } from '@/lib/features/inputs';
import { query } from '@/lib/features/use-case';
import type { AuditEntry, Prisma } from '@/lib/generated/sqlite/client';

const filters = z.object({
  env: name.optional(),
  subject: name.optional(),
  actor: name.optional(),
  action: name.optional(),
  from: z.coerce.date<string>().optional(),
  to: z.coerce.date<string>().optional(),
});

function matching({ from, to, env, subject, actor, action }: z.output<typeof filters>): Prisma.AuditEntryWhereInput {
  return { env, subject, actor, action, at: { gte: from, lt: to } };
}

/** Oldest first, in flat memory. */
export async function* walkAudit(db: Db, where: Prisma.AuditEntryWhereInput = {}): AsyncGenerator<AuditEntry> {
  for (let after: number | undefined; ;) {
    const batch: AuditEntry[] = await db.auditEntry.findMany({
      where: { AND: [where, { sequence: { gt: after } }] },
      orderBy: { sequence: 'asc' },
      take: 1000,
    });
    if (batch.length === 0) return;
    yield* batch;
    after = batch.at(-1)?.sequence;
  }
}

/** A period is read along the index of times. Along the sequence, all that is newer would have to be passed first. */
async function newestFirst(
  db: Db,
  { before, ...input }: z.output<typeof filters> & { before?: number | undefined },
): Promise<Pick<Prisma.AuditEntryFindManyArgs, 'where' | 'orderBy'>> {
  const sequence = { lt: before };
  if (!input.from && !input.to) return { where: { ...matching(input), sequence }, orderBy: { sequence: 'desc' } };
  const last = before === undefined ? null : await db.auditEntry.findUnique({ where: { sequence: before } });
  const older = last ? { at: { lte: last.at }, OR: [{ at: { lt: last.at } }, { sequence }] } : { sequence };
  return { where: { AND: [matching(input), older] }, orderBy: [{ at: 'desc' }, { sequence: 'desc' }] };
}

export const listAudit = query({
  summary: 'List audit entries, newest first. Pass `next` as `before` for the following page.',
  permission: 'read',
  input: filters.extend({ before: whole.optional(), pageSize: paging.pageSize }),
  async run({ db }, input) {
    const entries = await db.auditEntry.findMany({
      ...(await newestFirst(db, input)),
      take: input.pageSize + 1,
    });
    const rows = entries.slice(0, input.pageSize);
    return {
      rows: rows.map((entry) => ({ ...entry, details: fromJson<Record<string, unknown>>(entry.details) })),
      next: entries.length > rows.length ? (rows.at(-1)?.sequence ?? null) : null,
    };
  },
});

export const exportAudit = query({
  summary: 'Export audit entries, oldest first',
  permission: 'read',
  input: filters.extend({ format: z.enum(['csv', 'json']).default('csv') }),
  run({ db }, input) {
    const columns = ['sequence', 'at', 'actor', 'action', 'env', 'subject', 'summary', 'details', 'hash'];
    return Promise.resolve(tableDownload('audit', input.format, columns, walkAudit(db, matching(input))));
  },
});
