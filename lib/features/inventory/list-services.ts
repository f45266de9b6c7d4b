import { z } from 'zod';
import { environmentOf } from '@/lib/features/context';
import { name, pageOf, paging, search } from '@/lib/features/inputs';
import { query } from '@/lib/features/use-case';
import { bindingsOfVersion, counting } from './deployment-rows';
import { existingPlaces, type Place } from './existing-places';

export const listServices = query({
  summary: 'List services, with the versions that count as running and what they read and write',
  permission: 'read',
  input: z.object({ env: name, search, team: name.optional(), ...paging }),
  async run({ db, config, now }, { env, search: text, team, ...page }) {
    const where = {
      team,
      searchText: { contains: text?.toLowerCase() },
      OR: [{ versions: { some: {} } }, { claims: { some: { env } } }],
    };
    const isCounting = counting({ environment: environmentOf({ config }, env), now });
    const services = await db.service.findMany({
      where,
      include: { claims: { where: { env }, include: { subjects: true } } },
      orderBy: { name: 'asc' },
      ...pageOf(page),
    });
    const deployments = await db.deployment.findMany({
      where: { ...isCounting, serviceVersion: { serviceId: { in: services.map(({ id }) => id) } } },
      include: { serviceVersion: true },
      orderBy: { id: 'desc' },
    });

    const rows = services.map((service) => {
      const own = deployments.filter(({ serviceVersion }) => serviceVersion.serviceId === service.id);
      const bindings = own.flatMap(({ serviceVersion }) => bindingsOfVersion(serviceVersion, env));
      const claimed = service.claims.flatMap(({ subjects }) =>
        subjects.map(({ subject }) => ({ kind: 'subject' as const, name: subject })),
      );
      const placesOf = (direction: string): Place[] =>
        bindings
          .filter((binding) => binding.direction === direction && binding.side === 'value')
          .map(({ topic, subject = '' }) =>
            topic === undefined ? { kind: 'subject', name: subject } : { kind: 'topic', name: topic },
          );
      return {
        name: service.name,
        team: service.team,
        versions: own.map(({ serviceVersion, replacedAt }) => ({
          version: serviceVersion.version,
          replaced: replacedAt !== null,
        })),
        claimedGroups: service.claims.map(({ group }) => group),
        reads: [...placesOf('read'), ...claimed],
        writes: placesOf('write'),
        changedAt: own[0]?.startedAt ?? service.claims[0]?.claimedAt ?? null,
      };
    });
    const existing = await existingPlaces(
      db,
      env,
      rows.flatMap(({ reads, writes }) => [...reads, ...writes]),
    );
    const teams = await db.service.groupBy({ by: ['team'], orderBy: { team: 'asc' } });
    return {
      rows: rows.map((row) => ({ ...row, reads: existing(row.reads), writes: existing(row.writes) })),
      total: await db.service.count({ where }),
      teams: teams.flatMap((each) => each.team ?? []),
    };
  },
});
