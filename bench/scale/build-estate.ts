import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { stringify } from 'yaml';
import { parseConfig } from '@/lib/adapters/config/read-config';
import type { StoreLocation } from '@/lib/adapters/db/db';
import { insertRows } from '@/lib/adapters/db/insert-rows';
import { writeSnapshot } from '@/lib/adapters/log/snapshot/write-snapshot';
import { bindingsOf } from '@/lib/domain/inventory/binding';
import { manifestRequestSchema } from '@/lib/domain/inventory/manifest';
import { keysOfBindings } from '@/lib/domain/inventory/name-keys';
import { openContext, type OpenContext } from '@/lib/entry/server/open-context';
import { ensureTeams } from '@/lib/features/access/teams';
import type { Context } from '@/lib/features/context';
import { prepareManifest } from '@/lib/features/inventory/prepare-manifest';
import { syncEnvironment } from '@/lib/features/sync/sync-environment';
import { watchSubjects } from '@/lib/features/verdicts/watch-subjects';
import { ENV, logOf, manifestOf, range, subjectName, teamOf, topicName, type Size } from './estate';
import { fillAudit } from './fill-audit';

export interface Site {
  size: Size;
  folder: string;
  store: StoreLocation;
  registry: string;
}

/** Writes the site's configuration, and opens its store. */
export async function openSite({ folder, store, registry }: Site): Promise<OpenContext> {
  const environment = {
    registry: { url: registry, maxRequestsPerSecond: 0 },
    kafka: [{ snapshot: join(folder, 'log') }],
    syncInterval: '0s',
    policy: { maxEvidenceAge: '7d' },
    owners: [{ pattern: 'topic-*', team: 'team-0' }],
    payloads: { topics: range(16).map(topicName) },
  };
  const settings = { environments: { [ENV]: environment } };
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'readership.yaml'), stringify(settings));
  return openContext({ config: parseConfig(settings), store, publicUrl: '' });
}

/** Schemas and the log come through a sync. What a year of pipelines would have reported is written in bulk. */
export async function buildEstate(context: Context, { size, folder }: Site): Promise<void> {
  const [{ written }] = await Promise.all([
    fillAudit(context.db, size),
    writeSnapshot(join(folder, 'log'), logOf(size)),
  ]);
  await Promise.all([written, syncEnvironment.run(context, { env: ENV })]);
  await deployServices(context, size);
  await context.db.$executeRaw`ANALYZE`;
  await copyUnusedFields(context, size);
}

/** The rows that publishing and recording each would leave. Their schemas' texts came with the registry's. */
async function deployServices({ db }: Context, size: Size): Promise<void> {
  const manifests = range(size.services).map(
    (n) => prepareManifest(manifestRequestSchema.parse(manifestOf(size, n))).manifest,
  );
  await ensureTeams(db, [...new Set(range(size.services).map(teamOf))]);
  const services = await db.service.createManyAndReturn({
    data: manifests.map(({ service, team }) => ({ name: service, team, searchText: `${service} ${team}` })),
  });
  const versions = await db.serviceVersion.createManyAndReturn({
    data: services.map(({ id }, n) => ({
      serviceId: id,
      version: '1',
      manifest: JSON.stringify(manifests[n]),
      publishedAt: new Date(),
    })),
  });
  const deployments = await db.deployment.createManyAndReturn({
    data: versions.map(({ id }) => ({ env: ENV, serviceVersionId: id, startedAt: new Date() })),
  });
  const keys = manifests.map((manifest) => keysOfBindings(bindingsOf(manifest, ENV)));
  const filed = deployments.flatMap(({ id }, n) =>
    (keys[n] ?? []).map((key) => ({ deploymentId: id, env: ENV, key, currentUntil: new Date('9000-01-01') })),
  );
  await insertRows(db, 'DeploymentName', filed);
}

/** The subjects are alike, so one is judged and the rest are given its answer. */
async function copyUnusedFields(context: Context, { topics }: Size): Promise<void> {
  await watchSubjects.run(context, { env: ENV, subjects: [subjectName(0)] });
  const fields = await context.db.unusedField.findMany();
  if (fields.length === 0) throw new Error('The estate has no unused field.');
  const copies = range(topics - 1).flatMap((n) => {
    const subject = subjectName(2 * (n + 1));
    return fields.map((row) => ({ ...row, subject, searchText: `${subject} ${row.field}` }));
  });
  await insertRows(context.db, 'UnusedField', copies);
  await context.db.$executeRaw`ANALYZE "UnusedField"`;
}
