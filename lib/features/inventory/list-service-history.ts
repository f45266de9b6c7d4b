import { z } from 'zod';
import { environmentOf } from '@/lib/features/context';
import { name, pageOf, paging } from '@/lib/features/inputs';
import { query } from '@/lib/features/use-case';
import { CURRENT } from './deployment-rows';
import { windowStart } from './find-running';
import { requireService } from './service-version-input';

const input = z.object({ env: name, service: name, ...paging });

export const listServiceDeployments = query({
  summary: "List a service's deployments here, newest first",
  permission: 'read',
  input,
  async run({ db, config, now }, { env, service, ...page }) {
    const since = windowStart({ environment: environmentOf({ config }, env), now });
    const where = { env, serviceVersion: { serviceId: (await requireService(db, service)).id } };
    const deployments = await db.deployment.findMany({
      where,
      include: { serviceVersion: { select: { version: true } } },
      orderBy: { id: 'desc' },
      ...pageOf(page),
    });
    const rows = deployments.map(({ id, serviceVersion, knownBy, startedAt, replacedAt, undeployedAt }) => ({
      id,
      version: serviceVersion.version,
      knownBy,
      startedAt,
      replacedAt,
      undeployedAt,
      counts: undeployedAt === null && (replacedAt === null || replacedAt > since),
    }));
    return { rows, total: await db.deployment.count({ where }) };
  },
});

export const listServiceVersions = query({
  summary: "List a service's published versions, newest first, and the environments that each runs in",
  permission: 'read',
  input,
  async run({ db, config }, { env, service, ...page }) {
    environmentOf({ config }, env);
    const where = { serviceId: (await requireService(db, service)).id };
    const versions = await db.serviceVersion.findMany({
      where,
      select: { version: true, publishedAt: true, deployments: { where: CURRENT, select: { env: true } } },
      orderBy: { id: 'desc' },
      ...pageOf(page),
    });
    const rows = versions.map(({ deployments, ...version }) => ({
      ...version,
      runsIn: deployments.map((each) => each.env),
    }));
    return { rows, total: await db.serviceVersion.count({ where }) };
  },
});
