import { z } from 'zod';
import { Failure } from '@/lib/domain/failure';
import { environmentOf } from '@/lib/features/context';
import { name, prose } from '@/lib/features/inputs';
import { command } from '@/lib/features/use-case';
import { watchGroups } from './watch-groups';
import { INVENTORY_LOCK, requireOwnService } from './ensure-service';
import { groupNames, requireGroups } from './require-groups';

export const retireGroups = command({
  summary: 'Vouch that groups are gone. Each counts again once it joins or commits',
  permission: 'vouch',
  input: z.object({ env: name, groups: groupNames, reason: prose }),
  async run(transaction, { env, groups, reason }) {
    const { tx, actor, now, audit, lock } = transaction;
    environmentOf(transaction, env);
    await lock(INVENTORY_LOCK);
    const active = (await requireGroups(tx, env, groups)).find(({ state }) => state === 'active');
    if (active)
      throw new Failure(
        'conflict',
        `The group "${active.name}" has live members, so it is not gone. Claim it instead.`,
      );

    await watchGroups(transaction, env, groups);
    for (const group of groups) {
      const where = { env_group: { env, group } };
      const claim = await tx.claim.findUnique({ where, include: { service: true } });
      if (claim) {
        requireOwnService(actor, claim.service);
        await tx.claim.delete({ where });
      }
      const data = { retiredBy: actor.name, reason, retiredAt: now };
      await tx.retirement.upsert({ where, create: { env, group, ...data }, update: data });
      audit({
        action: 'group.retired',
        env,
        summary: `Retired the group ${group}`,
        details: { group, reason, claimedBy: claim?.service.name },
      });
    }
    return { env, retired: groups };
  },
});
