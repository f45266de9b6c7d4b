import { z } from 'zod';
import { Failure } from '@/lib/domain/failure';
import { environmentOf } from '@/lib/features/context';
import { name } from '@/lib/features/inputs';
import { command } from '@/lib/features/use-case';
import { watchGroups } from './watch-groups';
import { INVENTORY_LOCK, requireOwnService } from './ensure-service';
import { groupNames } from './require-groups';

export const releaseGroups = command({
  summary: 'Take back the claims on groups, or their retirement, so that they are unclaimed again',
  permission: 'inventory',
  input: z.object({ env: name, groups: groupNames }),
  async run(transaction, { env, groups }) {
    const { tx, actor, audit, lock } = transaction;
    environmentOf(transaction, env);
    await lock(INVENTORY_LOCK);
    await watchGroups(transaction, env, groups);
    for (const group of groups) {
      const claim = await tx.claim.findUnique({
        where: { env_group: { env, group } },
        include: { service: true, subjects: true },
      });
      const retirements = await tx.retirement.deleteMany({ where: { env, group } });
      if (!claim && retirements.count === 0)
        throw new Failure('not-found', `The group "${group}" is neither claimed nor retired in ${env}.`);
      if (retirements.count > 0)
        audit({ action: 'group.restored', env, summary: `Took back the retirement of ${group}`, details: { group } });
      if (!claim) continue;
      requireOwnService(actor, claim.service);
      await tx.claim.delete({ where: { id: claim.id } });
      const details = { group, service: claim.service.name, subjects: claim.subjects };
      audit({
        action: 'claim.released',
        env,
        summary: `Released the claim of ${claim.service.name} on ${group}`,
        details,
      });
    }
    return { env, released: groups };
  },
});
