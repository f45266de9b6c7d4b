import { isDeepStrictEqual } from 'node:util';
import { fromJson, type Db } from '@/lib/adapters/db/db';
import { SYSTEM } from '@/lib/domain/access/permissions';
import { policyFor, type EnvironmentPolicy, type Policy } from '@/lib/domain/policy';
import type { Context } from '@/lib/features/context';
import { transact } from '@/lib/features/transact';

/** Call it at start. It keeps each environment's policy and owners, with an audit entry where they are not as last time. */
export function recordPolicies(context: Context): Promise<void> {
  return transact(context, SYSTEM, async ({ tx, now, audit, lock }) => {
    await lock('policies');
    for (const { name: env, policy, owners } of context.config.environments) {
      const last = await tx.policyRecord.findFirst({ where: { env }, orderBy: { id: 'desc' } });
      const before = last ? fromJson<Record<string, unknown>>(last.policy) : {};
      const after = { ...policy, owners };
      const changed = Object.entries(after).filter(([key, value]) => !isDeepStrictEqual(before[key], value));
      if (changed.length === 0) continue;

      await tx.policyRecord.create({ data: { env, policy: JSON.stringify(after), since: now } });
      const keys = changed.map(([key]) => key).join(', ');
      audit(
        last
          ? {
              action: 'policy.changed',
              env,
              summary: `Started with a changed policy: ${keys}`,
              details: { before, after },
            }
          : { action: 'policy.set', env, summary: `Started with the first policy for ${env}`, details: { after } },
      );
    }
  });
}

/** The policy that a subject was judged by at a time; null before the first that was kept. */
export async function policyAt(db: Db, env: string, subject: string, at: Date): Promise<Policy | null> {
  const record = await db.policyRecord.findFirst({ where: { env, since: { lte: at } }, orderBy: { id: 'desc' } });
  if (!record) return null;
  const { owners: _, ...policy } = fromJson<EnvironmentPolicy & { owners: unknown }>(record.policy);
  return policyFor(policy, subject);
}
