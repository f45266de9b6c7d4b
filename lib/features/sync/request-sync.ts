import { z } from 'zod';
import type { EnvironmentConfig } from '@/lib/adapters/config/config';
import { SYSTEM } from '@/lib/domain/access/permissions';
import { environmentOf, type Context } from '@/lib/features/context';
import { name } from '@/lib/features/inputs';
import { transact, type Transaction } from '@/lib/features/transact';
import { command } from '@/lib/features/use-case';

export const SYNC_JOB = { name: 'sync-environment', data: z.object({ env: name }) };

/** Gives a ticket: once the environment's `syncCompleted` reaches it, a sync begun after this call has ended. */
export async function queueSync({ tx, enqueue }: Transaction, env: string): Promise<number> {
  const { syncRequested } = await tx.environment.upsert({
    where: { name: env },
    create: { name: env, syncRequested: 1 },
    update: { syncRequested: { increment: 1 } },
  });
  await enqueue(SYNC_JOB, { env });
  return syncRequested;
}

/** Waiting syncs merge, so a slow one never has others piling up behind it. */
export async function queueDueSync(context: Context, { name, syncInterval }: EnvironmentConfig): Promise<void> {
  const state = await context.db.environment.findUnique({ where: { name } });
  const lastActive = Math.max(state?.syncEndedAt?.getTime() ?? 0, state?.syncStartedAt?.getTime() ?? 0);
  if (context.now().getTime() - lastActive < syncInterval) return;
  await transact(context, SYSTEM, (transaction) => transaction.enqueue(SYNC_JOB, { env: name }));
}

export const requestSync = command({
  summary: 'Start a sync. It has ended when the status has `completed` at or above the ticket.',
  permission: 'check',
  input: z.object({ env: name }),
  async run(transaction, { env }) {
    return { ticket: await queueSync(transaction, environmentOf(transaction, env).name) };
  },
});
