import type { EnvironmentConfig } from '@/lib/adapters/config/config';
import { fromJson, inBatches, type Db } from '@/lib/adapters/db/db';
import { bindingsOf } from '@/lib/domain/inventory/binding';
import type { PublishedManifest } from '@/lib/domain/inventory/manifest';
import type { Running } from '@/lib/domain/inventory/place-parties';

/** An environment at one moment. */
export interface Scene {
  db: Db;
  environment: EnvironmentConfig;
  now: Date;
}

/** A version that was replaced at or before this moment no longer counts. */
export function windowStart({ environment, now }: Omit<Scene, 'db'>): Date {
  return new Date(now.getTime() - environment.policy.rollbackWindow);
}

/** The service versions that count as running and are filed under one of these keys, less those already `known`. */
export async function findRunning(
  scene: Scene,
  keys: readonly string[],
  known = new Set<number>(),
): Promise<Running[]> {
  const ids: number[] = [];
  for (const batch of inBatches(keys)) {
    const names = await scene.db.deploymentName.findMany({
      where: { env: scene.environment.name, key: { in: batch }, currentUntil: { gt: windowStart(scene) } },
      select: { deploymentId: true },
    });
    for (const { deploymentId } of names) {
      if (!known.has(deploymentId)) ids.push(deploymentId);
      known.add(deploymentId);
    }
  }
  return loadRunning(scene, ids);
}

export async function loadRunning({ db, environment }: Scene, deploymentIds: readonly number[]): Promise<Running[]> {
  const running: Running[] = [];
  for (const batch of inBatches(deploymentIds.toSorted((a, b) => a - b))) {
    const deployments = await db.deployment.findMany({
      where: { id: { in: batch } },
      select: {
        knownBy: true,
        startedAt: true,
        replacedAt: true,
        serviceVersion: { select: { version: true, manifest: true, service: { select: { name: true, team: true } } } },
      },
      orderBy: { id: 'asc' },
    });
    for (const { knownBy, startedAt, replacedAt, serviceVersion } of deployments) {
      running.push({
        party: {
          service: serviceVersion.service.name,
          serviceVersion: serviceVersion.version,
          team: serviceVersion.service.team ?? undefined,
          knownBy: knownBy === 'client-id' ? knownBy : 'deployment',
          since: startedAt,
          countsUntil: replacedAt ? new Date(replacedAt.getTime() + environment.policy.rollbackWindow) : undefined,
        },
        bindings: bindingsOf(fromJson<PublishedManifest>(serviceVersion.manifest), environment.name),
      });
    }
  }
  return running;
}
