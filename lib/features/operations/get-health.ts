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

export const getLiveness = query({
  summary: 'Answers 200 while the process runs, whatever the state of its database',
  permission: 'public',
  input: z.object({}),
  run: () => Promise.resolve({ status: 'ok' }),
});
