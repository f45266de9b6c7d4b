import { fromJson, inBatches, type Db } from '@/lib/adapters/db/db';
import { bindingsOf, type Binding } from '@/lib/domain/inventory/binding';
import type { PublishedManifest } from '@/lib/domain/inventory/manifest';
import { keysOfBindings } from '@/lib/domain/inventory/name-keys';
import type { Deployment, Prisma, ServiceVersion } from '@/lib/generated/sqlite/client';
import { windowStart, type Scene } from './find-running';

const STILL_CURRENT = new Date('9000-01-01T00:00:00Z');

/** Neither replaced nor undeployed. */
export const CURRENT = { replacedAt: null, undeployedAt: null };

/** Matches the deployments that count: current ones, and those replaced within the rollback window. */
export function counting(scene: Omit<Scene, 'db'>): Prisma.DeploymentWhereInput {
  return {
    env: scene.environment.name,
    undeployedAt: null,
    OR: [{ replacedAt: null }, { replacedAt: { gt: windowStart(scene) } }],
  };
}

export function bindingsOfVersion({ manifest }: Pick<ServiceVersion, 'manifest'>, env: string): Binding[] {
  return bindingsOf(fromJson<PublishedManifest>(manifest), env);
}

/** Files a deployment under the names in its manifest, by which `findRunning` finds it. */
export async function fileDeployment(
  tx: Db,
  { id, env, replacedAt }: Deployment,
  version: ServiceVersion,
): Promise<void> {
  await tx.deploymentName.deleteMany({ where: { deploymentId: id } });
  const currentUntil = replacedAt ?? STILL_CURRENT;
  for (const keys of inBatches(keysOfBindings(bindingsOfVersion(version, env)))) {
    await tx.deploymentName.createMany({ data: keys.map((key) => ({ deploymentId: id, env, key, currentUntil })) });
  }
}

/** A version counts once: after a rollback, its earlier deployment is only history. */
export async function startDeployment(
  tx: Db,
  version: ServiceVersion,
  { env, knownBy, startedAt }: Pick<Deployment, 'env' | 'knownBy' | 'startedAt'>,
): Promise<void> {
  const earlier = { env, serviceVersionId: version.id, undeployedAt: null };
  const superseded = await tx.deployment.findMany({ where: earlier, select: { id: true } });
  await endDeployments(tx, superseded, startedAt);
  await fileDeployment(
    tx,
    await tx.deployment.create({ data: { env, serviceVersionId: version.id, knownBy, startedAt } }),
    version,
  );
}

/** They go on counting for the rollback window. */
export async function replaceDeployments(tx: Db, deployments: readonly { id: number }[], now: Date): Promise<void> {
  for (const ids of inBatches(deployments.map(({ id }) => id))) {
    await tx.deployment.updateMany({ where: { id: { in: ids } }, data: { replacedAt: now } });
    await tx.deploymentName.updateMany({ where: { deploymentId: { in: ids } }, data: { currentUntil: now } });
  }
}

/** They stop counting at once. */
export async function endDeployments(tx: Db, deployments: readonly { id: number }[], now: Date): Promise<void> {
  for (const ids of inBatches(deployments.map(({ id }) => id))) {
    await tx.deployment.updateMany({ where: { id: { in: ids } }, data: { undeployedAt: now } });
    await tx.deploymentName.deleteMany({ where: { deploymentId: { in: ids } } });
  }
}
