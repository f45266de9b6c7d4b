import { holderOf } from '@/lib/domain/verdict/describe-field';
import type { Evidence } from '@/lib/domain/verdict/evidence';
import { tally } from '@/lib/domain/verdict/join-rulings';
import { sceneOf } from '@/lib/domain/verdict/scene';
import type { Scene } from '@/lib/features/inventory/find-running';
import type { Transaction } from '@/lib/features/transact';
import type { DeprecatedField } from './describe-deprecation';
import { ruleOnRemoval } from './rule-on-removal';

export type Blockers = Pick<DeprecatedField, 'field' | 'state' | 'blocking' | 'unknown'>;

export async function countBlockers(scene: Scene, evidence: Evidence, field: string): Promise<Blockers> {
  const { verdict, readers } = await ruleOnRemoval(scene, evidence, field);
  const own = sceneOf(evidence);
  const { latest } = own.history;
  const isGone = latest === undefined || (latest.schema !== undefined && !holderOf(field, own)(latest));
  // A field that went while a reader still needs it is not done with.
  return { field, state: isGone && verdict !== 'blocked' ? 'removed' : verdict, ...tally(readers) };
}

/** Keeps a deprecated field's state, and its counts where they have changed. Lock the subject's watch first. */
export async function recordBlockers(
  { tx, now, audit }: Transaction,
  { env, subject }: { env: string; subject: string },
  { field, state, blocking, unknown }: Blockers,
): Promise<void> {
  const row = await tx.deprecation.findUnique({
    where: { env_subject_field: { env, subject, field } },
    include: { counts: { orderBy: { id: 'desc' }, take: 1 } },
  });
  if (!row) return;
  const [last] = row.counts;
  if (last?.blocking !== blocking || last.unknown !== unknown) {
    await tx.blockerCount.create({ data: { deprecationId: row.id, at: now, blocking, unknown } });
    if (last && blocking + unknown === 0) {
      audit({
        action: 'field.unblocked',
        env,
        subject,
        summary: `Found the last blocker of ${field} gone`,
        details: { field, state },
      });
    }
  }
  if (row.state !== state) await tx.deprecation.update({ where: { id: row.id }, data: { state } });
}

export function lockWatch({ lock }: Transaction, env: string, subject: string): Promise<void> {
  return lock('watch', env, subject);
}
