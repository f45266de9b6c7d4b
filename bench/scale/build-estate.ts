import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import pLimit from 'p-limit';
import { stringify } from 'yaml';
import { parseConfig } from '@/lib/adapters/config/read-config';
import { inBatches, type StoreLocation } from '@/lib/adapters/db/db';
import { writeSnapshot } from '@/lib/adapters/log/snapshot/write-snapshot';
import { SYSTEM } from '@/lib/domain/access/permissions';
import { openContext, type OpenContext } from '@/lib/entry/server/open-context';
import type { Context } from '@/lib/features/context';
import { publishVersion } from '@/lib/features/inventory/publish-version';
import { recordRunning } from '@/lib/features/inventory/record-running';
import { syncEnvironment } from '@/lib/features/sync/sync-environment';
import { watchSubjects } from '@/lib/features/verdicts/watch-subjects';
import { ENV, logOf, manifestOf, range, subjectName, topicName, type Size } from './estate';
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

/** Fills a store through the product's own sync and use cases, but for the audit log's past and the unused fields. */
export async function buildEstate(opened: Context, { size, folder }: Site): Promise<void> {
  // Each deployment would queue a job to judge its subjects, which `copyUnusedFields` stands in for.
  const context = { ...opened, queue: { ...opened.queue, enqueue: () => Promise.resolve() } };
  const [{ written }] = await Promise.all([
    fillAudit(context.db, size),
    writeSnapshot(join(folder, 'log'), logOf(size)),
  ]);
  await syncEnvironment.run(context, { env: ENV });
  const manifests = range(size.services).map((n) => manifestOf(size, n));
  await pLimit(4).map(manifests, (manifest) => publishVersion.execute(context, SYSTEM, { version: '1', manifest }));
  // In parts, so that no transaction nears its time limit.
  for (const team of new Set(manifests.map((manifest) => manifest.team))) {
    const deployments = manifests.flatMap((each) =>
      each.team === team ? { service: each.service, version: '1' } : [],
    );
    await recordRunning.execute(context, SYSTEM, { env: ENV, team, deployments });
  }
  await copyUnusedFields(context, size);
  await written;
  await context.db.$executeRaw`ANALYZE`;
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
  for (const data of inBatches(copies)) await context.db.unusedField.createMany({ data });
}
