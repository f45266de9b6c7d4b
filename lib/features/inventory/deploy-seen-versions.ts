import { Failure } from '@/lib/domain/failure';
import type { Transaction } from '@/lib/features/transact';
import { bindingsOfVersion, CURRENT, replaceDeployments, startDeployment } from './deployment-rows';

/**
 * A version seen running counts as deployed, and is replaced once no group shows it. The caller holds the inventory's
 * lock. Without `service`, this covers the whole environment.
 */
export async function deploySeenVersions(
  { tx, now, audit }: Transaction,
  env: string,
  service?: string,
): Promise<void> {
  const sightings = await tx.sighting.findMany({ where: { env, service } });
  const current = await tx.deployment.findMany({
    // With nothing seen, all there is to do is to end what was known only by being seen.
    where: {
      env,
      ...CURRENT,
      knownBy: sightings.length === 0 ? 'client-id' : undefined,
      serviceVersion: { service: { name: service } },
    },
    select: {
      id: true,
      knownBy: true,
      serviceVersion: { select: { version: true, service: { select: { name: true } } } },
    },
  });
  const keyOf = (name: string, version: string): string => JSON.stringify([name, version]);
  const running = new Map(
    current.map((each) => [keyOf(each.serviceVersion.service.name, each.serviceVersion.version), each]),
  );
  const seen = new Set(sightings.map((each) => keyOf(each.service, each.version)));
  const vanished = [...running].flatMap(([key, each]) => (each.knownBy === 'client-id' && !seen.has(key) ? each : []));
  await replaceDeployments(tx, vanished, now);

  const deployed = new Set(running.keys());
  for (const { group, service: name, version, live, published } of sightings) {
    const key = keyOf(name, version);
    if (!deployed.has(key) && (live || !published)) {
      const row = await tx.serviceVersion.findFirst({ where: { version, service: { name } } });
      if (!row || !fitsEnvironment(row, env)) continue;
      await startDeployment(tx, row, { env, knownBy: 'client-id', startedAt: now });
      deployed.add(key);
      audit({
        action: 'deployment.seen',
        env,
        summary: `Saw ${name} ${version} running in ${group}`,
        details: { service: name, version, group },
      });
    }
    if (!published)
      await tx.sighting.updateMany({ where: { env, group, service: name, version }, data: { published: true } });
  }
}

/** A manifest with no names for this environment says nothing of what the version reads here. */
export function fitsEnvironment(version: { manifest: string }, env: string): boolean {
  try {
    bindingsOfVersion(version, env);
    return true;
  } catch (error) {
    if (error instanceof Failure) return false;
    throw error;
  }
}
