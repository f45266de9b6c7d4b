import type { EnvironmentConfig } from '@/lib/adapters/config/config';
import { inBatches, type Db } from '@/lib/adapters/db/db';
import { openSchemaSource } from '@/lib/adapters/schemas/open-schema-source';
import type { Listing, SchemaSource } from '@/lib/adapters/schemas/schema-source';
import { SYSTEM } from '@/lib/domain/access/permissions';
import { Failure, messageOf } from '@/lib/domain/failure';
import type { Context } from '@/lib/features/context';
import { transact } from '@/lib/features/transact';
import { refreshDueModes } from './catch-up-modes';
import { isAsLastListed, rememberListing } from './last-listing';
import { readStored, storeListing, type Stored } from './store-listing';

const NOTHING_AMISS: Pick<Listing, 'failures' | 'gap'> = { failures: new Map() };

/** Brings our copy of the registry up to date. A failure is recorded, and the last good evidence kept. */
export async function syncSchemas(context: Context, environment: EnvironmentConfig): Promise<void> {
  const env = environment.name;
  const attemptedAt = context.now();
  const status = await readSource(context, environment).then(
    (problems) => ({ attemptedAt, evidenceAt: attemptedAt, ...problems }),
    (error: unknown) => {
      if (!(error instanceof Failure)) context.log.error({ err: error, env }, 'A schema sync failed');
      return { attemptedAt, error: messageOf(error) };
    },
  );
  const key = { env, source: 'registry' };
  await context.db.sourceStatus.upsert({ where: { env_source: key }, create: { ...key, ...status }, update: status });
}

/** Gives what went wrong with single subjects, which never stops the rest. */
async function readSource(context: Context, environment: EnvironmentConfig) {
  const { db } = context;
  const env = environment.name;
  const source = openSchemaSource(environment.registry);
  const listing = (await isAsLastListed(context, environment))
    ? NOTHING_AMISS
    : await copySchemas(context, environment, source);

  const failures = new Map([...(await refreshDueModes(context, env, source)), ...listing.failures]);
  await markStale(db, env, [...failures.keys()]);
  const named = [...failures].slice(0, 3).map(([subject, why]) => `Can't read the subject ${subject}: ${why}`);
  const more = failures.size > named.length ? [`${failures.size - named.length} more subjects failed.`] : [];
  const error = [listing.gap ?? [], named, more].flat().join('\n') || null;
  return { error, unreadSubjects: JSON.stringify([...listing.failures.keys()]) };
}

async function copySchemas(context: Context, environment: EnvironmentConfig, source: SchemaSource): Promise<Listing> {
  const { db } = context;
  const env = environment.name;
  const stored = await readStored(db, env);
  const listing = await source.list(stored);
  refuseEmptiness(listing, stored);
  const globalMode = await source.globalMode();
  const isBaseline = !(await db.environment.findUnique({ where: { name: env } }))?.baselineAt;

  const isWhole = await storeListing(context, { env, globalMode, isBaseline }, listing, stored);
  if (isBaseline) await markBaseline(context, env, listing.subjects.size);
  if (isWhole) await rememberListing(context, environment, listing);
  return listing;
}

/** A registry that has lost everything is far likelier to be restarting, or the wrong one, than to have been emptied. */
function refuseEmptiness({ subjects, failures }: Listing, stored: Stored): void {
  if (failures.size > 0 || [...subjects.values()].some((versions) => versions.length > 0)) return;
  const live = [...stored.values()].filter((versions) => [...versions.values()].some(({ deleted }) => !deleted));
  if (live.length === 0) return;
  throw new Failure(
    'conflict',
    `The registry lists no subject, though it had ${live.length}. We keep them until it lists any.`,
  );
}

function markBaseline(context: Context, env: string, subjects: number): Promise<void> {
  return transact(context, SYSTEM, async ({ tx, now, audit }) => {
    await tx.environment.upsert({
      where: { name: env },
      create: { name: env, baselineAt: now },
      update: { baselineAt: now },
    });
    const summary = `Took the registry as it stands for the baseline of ${env}`;
    audit({ action: 'baseline.taken', env, summary, details: { subjects } });
  });
}

/** The evidence on a subject that failed stays as old as its last good reading. */
async function markStale(db: Db, env: string, failed: readonly string[]): Promise<void> {
  const stale = await db.subject.findMany({ where: { env, staleSince: { not: null } }, select: { name: true } });
  const stillFailing = new Set(failed);
  for (const names of inBatches(stale.map(({ name }) => name).filter((name) => !stillFailing.has(name)))) {
    await db.subject.updateMany({ where: { env, name: { in: names } }, data: { staleSince: null } });
  }
  const last = await db.sourceStatus.findUnique({ where: { env_source: { env, source: 'registry' } } });
  for (const names of inBatches(failed)) {
    const data = { staleSince: last?.evidenceAt ?? new Date(0) };
    await db.subject.updateMany({ where: { env, name: { in: names }, staleSince: null }, data });
  }
}
