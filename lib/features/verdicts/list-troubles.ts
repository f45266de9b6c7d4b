import { z } from 'zod';
import { fromJson } from '@/lib/adapters/db/db';
import type { Reason } from '@/lib/domain/verdict/verdict';
import { environmentOf } from '@/lib/features/context';
import { name, pageOf, paging } from '@/lib/features/inputs';
import { query } from '@/lib/features/use-case';

export const listTroubles = query({
  summary: "Deployed readers that will meet a record which they can't read, the newest trouble first",
  permission: 'read',
  input: z.object({ env: name, service: name.optional(), ...paging }),
  async run(reading, { env, service, ...page }) {
    const { db } = reading;
    const where = { env: environmentOf(reading, env).name, service };
    const rows = await db.trouble.findMany({
      where,
      omit: { env: true },
      orderBy: [{ since: 'desc' }, { id: 'asc' }],
      ...pageOf(page),
    });
    return {
      rows: rows.map((row) => ({ ...row, reasons: fromJson<Reason[]>(row.reasons) })),
      total: await db.trouble.count({ where }),
    };
  },
});
