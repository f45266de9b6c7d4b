import { fromJson } from '@/lib/adapters/db/db';
import { Failure } from '@/lib/domain/failure';
import { compareManifests } from '@/lib/domain/inventory/compare-manifests';
import type { PublishedManifest } from '@/lib/domain/inventory/manifest';
import { storeSchema } from '@/lib/features/schemas/schema-store';
import type { Transaction } from '@/lib/features/transact';
import type { ServiceVersion } from '@/lib/generated/sqlite/client';
import { WATCH_JOB } from '@/lib/features/verdicts/watch-job';
import { fileDeployment } from './deployment-rows';
import { ensureService } from './ensure-service';
import type { PreparedManifest } from './prepare-manifest';

export interface StoredVersion {
  row: ServiceVersion;
  outcome: 'published' | 'corrected' | 'unchanged';
}

/** Keeps a version's manifest, or corrects the one that is kept. The caller holds the inventory's lock. */
export async function storeVersion(
  transaction: Transaction,
  version: string,
  { manifest, schemas }: PreparedManifest,
): Promise<StoredVersion> {
  const { tx, now, audit, enqueue } = transaction;
  const name = manifest.service;
  const existing = await tx.serviceVersion.findFirst({ where: { version, service: { name } } });
  const before = existing && fromJson<PublishedManifest>(existing.manifest);
  // A rollback brings an old manifest, which must not hand the service back to an earlier team.
  const service = await ensureService(
    transaction,
    name,
    before && before.team === manifest.team ? undefined : manifest.team,
  );
  const difference = before && compareManifests(before, manifest);
  if (existing && difference === 'none') return { row: existing, outcome: 'unchanged' };
  if (difference === 'schemas') {
    throw new Failure(
      'conflict',
      `${name} ${version} was published with other schemas, topics or subjects, and those can't change. Give this build a version of its own.`,
    );
  }

  for (const schema of schemas.values()) await storeSchema(tx, schema.format, schema.source);
  const data = { manifest: JSON.stringify(manifest) };
  if (!existing) {
    audit({
      action: 'service.published',
      summary: `Published ${name} ${version}`,
      details: { service: name, version, manifest },
    });
    return {
      row: await tx.serviceVersion.create({ data: { ...data, serviceId: service.id, version, publishedAt: now } }),
      outcome: 'published',
    };
  }

  const row = await tx.serviceVersion.update({ where: { id: existing.id }, data });
  for (const deployment of await tx.deployment.findMany({ where: { serviceVersionId: row.id, names: { some: {} } } })) {
    await fileDeployment(tx, deployment, row);
    await enqueue(WATCH_JOB, { env: deployment.env, services: [name] });
  }
  audit({
    action: 'service.corrected',
    summary: `Corrected the manifest of ${name} ${version}`,
    details: { service: name, version, before, after: manifest },
  });
  return { row, outcome: 'corrected' };
}
