import { accountsFor } from '@/lib/domain/inventory/place-binding';
import { matchesPattern } from '@/lib/domain/name-pattern';
import type { Transaction } from '@/lib/features/transact';
import type { ServiceVersion } from '@/lib/generated/sqlite/client';
import { WATCH_JOB } from '@/lib/features/verdicts/watch-job';
import { bindingsOfVersion, CURRENT, replaceDeployments, startDeployment } from './deployment-rows';
import { loadTopicsOfGroups } from './load-topic-facts';

export interface RunningChange {
  started: string[];
  replaced: string[];
}

interface Statement {
  env: string;
  service: { id: number; name: string };
  versions: readonly ServiceVersion[];
  /** Other versions keep running. */
  alongside: boolean;
}

/** Makes these the versions of a service that run. Stating what is known already changes nothing. */
export async function setRunning(
  transaction: Transaction,
  { env, service, versions, alongside }: Statement,
): Promise<RunningChange> {
  const { tx, now, audit, enqueue } = transaction;
  const current = await tx.deployment.findMany({
    where: { env, ...CURRENT, serviceVersion: { serviceId: service.id } },
    include: { serviceVersion: { select: { version: true } } },
  });
  const started: string[] = [];
  for (const version of versions) {
    const own = current.find(({ serviceVersionId }) => serviceVersionId === version.id);
    if (own?.knownBy === 'deployment') continue;
    if (own) await tx.deployment.update({ where: { id: own.id }, data: { knownBy: 'deployment' } });
    else await startDeployment(tx, version, { env, knownBy: 'deployment', startedAt: now });
    await releaseOutgrownClaims(transaction, env, service, version);
    started.push(version.version);
  }

  let others = alongside
    ? []
    : current.filter(({ serviceVersionId }) => !versions.some(({ id }) => id === serviceVersionId));
  if (!alongside) {
    const ofService = { env, service: service.name };
    await tx.sighting.deleteMany({ where: { ...ofService, live: false } });
    // What is seen running goes on running, whatever is recorded.
    const seen = (await tx.sighting.findMany({ where: ofService })).map(({ version }) => version);
    others = others.filter(
      ({ knownBy, serviceVersion }) => knownBy === 'deployment' || !seen.includes(serviceVersion.version),
    );
  }
  await replaceDeployments(tx, others, now);

  const replaced = others.map(({ serviceVersion }) => serviceVersion.version);
  if (started.length + replaced.length > 0) {
    await enqueue(WATCH_JOB, { env, services: [service.name] });
    const running = versions.map(({ version }) => version);
    const instead = replaced.length > 0 ? ` in place of ${replaced.join(', ')}` : '';
    audit({
      action: 'deployment.recorded',
      env,
      summary: `Recorded ${service.name} ${running.join(', ') || 'as not running'}${instead}`,
      details: { service: service.name, running, replaced, alongside },
    });
  }
  return { started, replaced };
}

/** A claim stands in for a manifest. Once one covers all that the group reads, the claim would only go stale. */
async function releaseOutgrownClaims(
  { tx, audit }: Transaction,
  env: string,
  service: Statement['service'],
  version: ServiceVersion,
): Promise<void> {
  const bindings = bindingsOfVersion(version, env);
  for (const { id, group } of await tx.claim.findMany({ where: { env, serviceId: service.id } })) {
    const own = bindings.filter((binding) => binding.group !== undefined && matchesPattern(binding.group, group));
    const topics = await loadTopicsOfGroups(tx, env, [group]);
    if (topics.length === 0 || !topics.every((topic) => own.some((binding) => accountsFor(binding, group, topic))))
      continue;
    await tx.claim.delete({ where: { id } });
    const summary = `Replaced the claim on ${group} with the manifest of ${service.name} ${version.version}`;
    audit({ action: 'claim.released', env, summary, details: { group, service: service.name } });
  }
}
