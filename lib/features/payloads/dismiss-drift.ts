import { z } from 'zod';
import { Failure } from '@/lib/domain/failure';
import { name, prose, whole } from '@/lib/features/inputs';
import { command } from '@/lib/features/use-case';

export const dismissDrift = command({
  summary: 'Dismiss a finding of drift, with a reason',
  permission: 'contracts',
  /** `expected` says that such a change is normal for the field, and is not to be reported again. */
  input: z.object({ env: name, id: whole, reason: prose, expected: z.boolean().default(false) }),
  async run({ tx, actor, now, audit, lock }, { env, id, reason, expected }) {
    await lock('drift', String(id));
    const drift = await tx.drift.findFirst({ where: { env, id } });
    if (!drift) throw new Failure('not-found', `There is no drift ${id} in ${env}.`);
    const { subject, field, topic, dismissedBy } = drift;
    if (dismissedBy !== null) throw new Failure('conflict', `${dismissedBy} has dismissed it already.`);
    await tx.drift.update({ where: { id }, data: { dismissedAt: now, dismissedBy: actor.name, reason, expected } });
    const summary = `Dismissed the drift of ${field}: ${reason}`;
    audit({ action: 'drift.dismissed', env, subject, summary, details: { drift: id, field, topic, expected } });
    return { id, subject, field };
  },
});
