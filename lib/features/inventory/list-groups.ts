import { z } from 'zod';
import { environmentOf } from '@/lib/features/context';
import { name, pageOf, paging, search } from '@/lib/features/inputs';
import { query } from '@/lib/features/use-case';
import { GROUP_STANDINGS } from '@/lib/domain/inventory/group-standing';
import { loadGroupOwners } from './load-group-owners';
import { loadInventory } from './load-inventory';
import { loadLags } from './load-lags';

export const listGroups = query({
  summary: 'List the groups that the logs have, and who answers for each',
  permission: 'read',
  input: z.object({ env: name, search, standing: z.enum(GROUP_STANDINGS).optional(), ...paging }),
  async run({ db, config, now }, { env, search: text = '', standing, ...page }) {
    const scene = { db, environment: environmentOf({ config }, env), now };
    const sought = text.toLowerCase();
    const names = (await loadInventory(scene)).groups
      .filter((group) => (standing ?? group.standing) === group.standing && group.name.toLowerCase().includes(sought))
      .map((group) => group.name);

    const { skip, take } = pageOf(page);
    const shown = names.slice(skip, skip + take);
    const owners = await loadGroupOwners(scene, shown);
    const groups = await db.group.findMany({ where: { env, name: { in: shown } }, orderBy: { activeAt: 'desc' } });
    const lags = await loadLags(db, env, shown);
    const sightings = await db.sighting.findMany({ where: { env, group: { in: shown } } });
    const retirements = await db.retirement.findMany({ where: { env, group: { in: shown } } });

    const rows = shown.flatMap((each) => {
      const [group, owner] = [groups.find((row) => row.name === each), owners.get(each)];
      if (!group || !owner) return [];
      const lag = [...(lags.get(each)?.values() ?? [])];
      return {
        name: each,
        state: group.state,
        activeAt: group.activeAt,
        problem: group.problem,
        standing: owner.standing,
        services: [...new Set([...owner.declaredBy, owner.claimedBy ?? []].flat())],
        topics: owner.topics,
        lag: lag.length === 0 ? null : lag.reduce((sum, part) => sum + part),
        seen: sightings.filter((row) => row.group === each).map(({ service, version }) => ({ service, version })),
        retirement: owner.standing === 'retired' ? retirements.find((row) => row.group === each) : undefined,
      };
    });
    return { rows, total: names.length };
  },
});
