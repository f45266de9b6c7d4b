import { z } from 'zod';
import { Failure } from '@/lib/domain/failure';
import { nameSchema } from '@/lib/domain/inventory/manifest';
import { environmentOf } from '@/lib/features/context';
import { name } from '@/lib/features/inputs';
import type { Transaction } from '@/lib/features/transact';
import { command } from '@/lib/features/use-case';
import type { ServiceVersion } from '@/lib/generated/sqlite/client';
import { deploySeenVersions } from './deploy-seen-versions';
import { CURRENT } from './deployment-rows';
import { INVENTORY_LOCK, requireOwnService } from './ensure-service';
import { setRunning } from './set-running';

const MAX_DEPLOYMENTS = 20_000;

export const recordRunning = command({
  summary: "State every service version that runs here now, or all of one team's",
  permission: 'inventory',
  input: z.object({
    env: name,
    team: nameSchema.optional(),
    deployments: z
      .array(z.strictObject({ service: nameSchema, version: nameSchema }))
      .min(1, 'List what runs. An empty list is more often a failed query than an empty cluster')
      .max(MAX_DEPLOYMENTS),
  }),
  async run(transaction, { env, team = transaction.actor.onlyTeam, deployments }) {
    const { tx, actor, lock } = transaction;
    environmentOf(transaction, env);
    await lock(INVENTORY_LOCK);
    const listed = new Map<string, Set<string>>();
    for (const { service, version } of deployments)
      listed.set(service, (listed.get(service) ?? new Set<string>()).add(version));
    const recorded = await recordedVersions(transaction, env, team);
    const services = await tx.service.findMany({ where: { team, versions: { some: {} } }, orderBy: { name: 'asc' } });
    if (team !== undefined) requireOwnService(actor, { name: 'the list', team });

    const changes = [];
    const unpublished: string[] = [];
    for (const service of services) {
      const wanted = [...(listed.get(service.name) ?? [])];
      listed.delete(service.name);
      const known = recorded.get(service.id) ?? [];
      if (wanted.length === known.length && wanted.every((each) => known.includes(each))) continue;
      const versions: ServiceVersion[] = await tx.serviceVersion.findMany({
        where: { serviceId: service.id, version: { in: wanted } },
      });
      unpublished.push(
        ...wanted
          .filter((each) => !versions.some(({ version }) => version === each))
          .map((each) => `${service.name} ${each}`),
      );
      if (unpublished.length > 0) continue;
      changes.push({
        service: service.name,
        ...(await setRunning(transaction, { env, service, versions, alongside: false })),
      });
    }
    if (unpublished.length > 0) {
      const names =
        unpublished.slice(0, 20).join(', ') + (unpublished.length > 20 ? ` and ${unpublished.length - 20} more` : '');
      throw new Failure(
        'bad-input',
        `Nothing was recorded, since we can't tell what these read: ${names}. Run readership publish for each.`,
      );
    }
    await deploySeenVersions(transaction, env);
    // A cluster runs much that has no manifest, or is another team's.
    return { env, changes, skipped: [...listed.keys()] };
  },
});

async function recordedVersions({ tx }: Transaction, env: string, team?: string): Promise<Map<number, string[]>> {
  const rows = await tx.serviceVersion.findMany({
    where: { service: { team }, deployments: { some: { env, knownBy: 'deployment', ...CURRENT } } },
    select: { serviceId: true, version: true },
  });
  const versions = new Map<number, string[]>();
  for (const { serviceId, version } of rows) versions.set(serviceId, [...(versions.get(serviceId) ?? []), version]);
  return versions;
}
