import { z } from 'zod';
import { didYouMean } from '@/lib/domain/did-you-mean';
import { Failure } from '@/lib/domain/failure';
import { nameSchema } from '@/lib/domain/inventory/manifest';
import { environmentOf } from '@/lib/features/context';
import { name } from '@/lib/features/inputs';
import { command } from '@/lib/features/use-case';
import { WATCH_JOB } from '@/lib/features/verdicts/watch-job';
import { deploySeenVersions } from './deploy-seen-versions';
import { endDeployments } from './deployment-rows';
import { INVENTORY_LOCK, requireOwnService } from './ensure-service';
import { windowStart } from './find-running';
import { requireService } from './service-version-input';

export const recordUndeployment = command({
  summary: 'Record that one version of a service, or all of them, no longer runs here',
  permission: 'inventory',
  input: z.object({ env: name, service: nameSchema, version: nameSchema.optional() }),
  async run(transaction, { env, service: serviceName, version }) {
    const { tx, actor, now, audit, lock, enqueue } = transaction;
    const environment = environmentOf(transaction, env);
    await lock(INVENTORY_LOCK);
    const service = await requireService(tx, serviceName);
    requireOwnService(actor, service);

    const sighted = { env, service: service.name, version };
    const seen = (await tx.sighting.findMany({ where: { ...sighted, live: true } })).map((each) => each.version);
    const forgotten = await tx.sighting.deleteMany({ where: { ...sighted, live: false } });
    const versions = (
      await tx.serviceVersion.findMany({ where: { serviceId: service.id }, select: { version: true } })
    ).map((each) => each.version);
    if (version !== undefined && !versions.includes(version) && forgotten.count + seen.length === 0) {
      throw new Failure('not-found', `${service.name} has no version "${version}".${didYouMean(version, versions)}`);
    }

    const open = await tx.deployment.findMany({
      where: { env, undeployedAt: null, serviceVersion: { serviceId: service.id, version } },
      include: { serviceVersion: { select: { version: true } } },
    });
    const ending = open.filter(
      ({ knownBy, serviceVersion }) => knownBy === 'deployment' || !seen.includes(serviceVersion.version),
    );
    await endDeployments(tx, ending, now);
    const ended = ending
      .filter(({ replacedAt }) => replacedAt === null || replacedAt > windowStart({ environment, now }))
      .map(({ serviceVersion }) => serviceVersion.version);
    if (ended.length + forgotten.count > 0) {
      await enqueue(WATCH_JOB, { env, services: [service.name] });
      const summary = `Undeployed ${service.name} ${version ?? ended.join(', ')}`.trimEnd();
      audit({ action: 'deployment.ended', env, summary, details: { service: service.name, ended } });
    }
    await deploySeenVersions(transaction, env, service.name);

    const warnings = [...new Set(seen)].map(
      (each) => `${each} had live members at the last sync, so it counts for as long as it is seen.`,
    );
    return { service: service.name, env, changed: ended.length + forgotten.count > 0, ended, warnings };
  },
});
