import { z } from 'zod';
import { query } from '@/lib/features/use-case';

export const getHealth = query({
  summary: 'Answers 200 when the server and its database are ready',
  permission: 'public',
  input: z.object({}),
  async run({ db }) {
    await db.auditHead.findUnique({ where: { id: 1 }, select: { id: true } });
    return { status: 'ok' };
  },
});
