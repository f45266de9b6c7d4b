import { z } from 'zod';
import { fromJson } from '@/lib/adapters/db/db';
import { environmentOf } from '@/lib/features/context';
import { name } from '@/lib/features/inputs';
import { query } from '@/lib/features/use-case';
import { loadGroupOwners } from './load-group-owners';
import { requireGroups } from './require-groups';

export const getGroup = query({
  summary: 'Show what a group reads, its claim, and the service that its members suggest',
  permission: 'read',
  input: z.object({ env: name, group: name }),
  async run({ db, config, now }, { env, group }) {
    const environment = environmentOf({ config }, env);
    const rows = await requireGroups(db, env, [group]);
    const owner = (await loadGroupOwners({ db, environment, now }, [group])).get(group);
    const claim = await db.claim.findUnique({ where: { env_group: { env, group } }, include: { subjects: true } });
    const sighting = await db.sighting.findFirst({ where: { env, group } });
    const service = owner?.claimedBy ?? owner?.declaredBy[0] ?? sighting?.service ?? group;
    const known = await db.service.findUnique({ where: { name: service } });
    const read = (owner?.topics ?? []).filter(({ declared }) => !declared).flatMap(({ subjects }) => subjects);
    const stated = new Map(
      claim?.subjects.map(({ subject, uses }) => [subject, uses === null ? null : fromJson<string[]>(uses)]),
    );
    return {
      name: group,
      standing: owner?.standing,
      clientIds: rows.flatMap(({ clientIds }) => fromJson<string[]>(clientIds)),
      suggested: { service, team: known?.team ?? null },
      /** Those that no manifest speaks for. */
      subjects: [...new Set([...read, ...stated.keys()])].map((subject) => ({
        subject,
        uses: stated.get(subject) ?? null,
      })),
    };
  },
});
