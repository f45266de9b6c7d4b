import { z } from 'zod';
import { environmentOf } from '@/lib/features/context';
import { name } from '@/lib/features/inputs';
import { query } from '@/lib/features/use-case';
import { existingPlaces, type Place } from './existing-places';
import type { Scene } from './find-running';
import { loadLags } from './load-lags';
import { loadServiceUses, type ServiceUse } from './load-service-uses';
import { requireService } from './service-version-input';
import { counting } from './deployment-rows';

export const getService = query({
  summary: 'Show what a service runs, reads and writes now, and how far behind it is',
  permission: 'read',
  input: z.object({ env: name, service: name }),
  async run({ db, config, now }, { env, service: serviceName }) {
    const environment = environmentOf({ config }, env);
    const scene = { db, environment, now };
    const service = await requireService(db, serviceName);
    const deployments = await db.deployment.findMany({
      where: { ...counting(scene), serviceVersion: { serviceId: service.id } },
      include: { serviceVersion: { select: { version: true } } },
      orderBy: { id: 'desc' },
    });
    const claims = await db.claim.findMany({ where: { env, serviceId: service.id }, orderBy: { group: 'asc' } });
    const unpublished = await db.sighting.findMany({
      where: { env, service: service.name, published: false },
      distinct: 'version',
    });
    const uses = await describeUses(scene, await loadServiceUses(scene, service.name));
    return {
      name: service.name,
      team: service.team,
      running: [
        ...deployments.map(({ serviceVersion, knownBy, startedAt, replacedAt }) => ({
          version: serviceVersion.version,
          knownBy,
          startedAt,
          countsUntil: replacedAt && new Date(replacedAt.getTime() + environment.policy.rollbackWindow),
        })),
        ...unpublished.map(({ version, firstSeenAt }) => ({
          version,
          knownBy: 'client-id',
          startedAt: firstSeenAt,
          countsUntil: null,
        })),
      ],
      claims: claims.map(({ group, claimedAt }) => ({ group, claimedAt })),
      reads: uses.filter(({ direction }) => direction === 'read'),
      writes: uses.filter(({ direction }) => direction === 'write'),
    };
  },
});

async function describeUses({ db, environment }: Scene, uses: readonly ServiceUse[]) {
  const env = environment.name;
  const placeOf = (kind: Place['kind'], named: string | undefined): Place[] =>
    named === undefined ? [] : [{ kind, name: named }];
  const existing = await existingPlaces(
    db,
    env,
    uses.flatMap(({ topic, subject, binding }) =>
      [topic, subject, binding.deadLetter, ...binding.forwardsTo].flatMap((each) => placeOf('topic', each)),
    ),
  );
  const lags = await loadLags(
    db,
    env,
    uses.flatMap(({ group }) => group ?? []),
  );
  const registered = await db.schemaVersion.findMany({
    where: {
      subject: {
        env,
        name: { in: [...new Set(uses.flatMap(({ subject, binding }) => (binding.schema && subject) ?? []))] },
      },
    },
    select: { version: true, fingerprint: true, subject: { select: { name: true } } },
  });

  return uses.map(({ party, binding, subject, topic, group, replays }) => ({
    direction: binding.direction,
    /** Left out for a claim. */
    serviceVersion: party.serviceVersion,
    subject: existing(placeOf('subject', subject ?? binding.subject))[0],
    topic: existing(placeOf('topic', topic))[0],
    group,
    /** A schema file that is also a registered version has both. */
    ownSchema: binding.schema !== undefined,
    version:
      binding.version ??
      registered.find((each) => each.subject.name === subject && each.fingerprint === binding.schema?.fingerprint)
        ?.version,
    uses: binding.uses,
    replays,
    replaysFrom: binding.replaysFrom,
    deadLetter: existing(placeOf('topic', binding.deadLetter))[0],
    forwardsTo: existing(binding.forwardsTo.flatMap((each) => placeOf('topic', each))),
    lag: group === undefined || topic === undefined ? undefined : lags.get(group)?.get(topic),
  }));
}
