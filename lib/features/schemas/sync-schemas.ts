import type { EnvironmentConfig } from '@/lib/adapters/config/config';
import { inBatches, type Db } from '@/lib/adapters/db/db';
import { withSchemaSource } from '@/lib/adapters/schemas/open-schema-source';
import type { Listing, Reference, SchemaSource } from '@/lib/adapters/schemas/schema-source';
import { SYSTEM } from '@/lib/domain/access/permissions';
import { Failure, messageOf } from '@/lib/domain/failure';
import { SchemaError } from '@/lib/domain/schema/schema-error';
import type { Context } from '@/lib/features/context';
import { transact } from '@/lib/features/transact';
import { planSubject, searchTextOf, type StoredVersion, type SubjectPlan } from './plan-subject';
import { refreshModes } from './refresh-modes';
import { qualified, type ReferenceTarget } from './resolve-references';
import { saveSubjects } from './save-subjects';
import { parseText, sourceOf } from './schema-store';

const SUBJECTS_PER_TRANSACTION = 200;

type Stored = Map<string, Map<number, StoredVersion>>;

/** Brings our copy of the registry up to date. A failure is recorded, and the last good evidence kept. */
export async function syncSchemas(context: Context, { name: env, registry }: EnvironmentConfig): Promise<void> {
  const attemptedAt = context.now();
  const status = await withSchemaSource(registry, (source) => readSource(context, env, source)).then(
    (problem) => ({ attemptedAt, evidenceAt: attemptedAt, error: problem ?? null }),
    (error: unknown) => {
      if (!(error instanceof Failure)) context.log.error({ err: error, env }, 'A schema sync failed');
      return { attemptedAt, error: messageOf(error) };
    },
  );
  const key = { env, source: 'registry' };
  await context.db.sourceStatus.upsert({ where: { env_source: key }, create: { ...key, ...status }, update: status });
}

/** Gives what went wrong with single subjects, which never stops the rest. */
async function readSource(context: Context, env: string, source: SchemaSource): Promise<string | undefined> {
  const { db } = context;
  const stored = await readStored(db, env);
  const listing = await source.list(stored);
  refuseEmptiness(listing, stored);
  const globalMode = await source.globalMode();
  const isBaseline = !(await db.environment.findUnique({ where: { name: env } }))?.baselineAt;

  const targetOf = await referenceTargets(db, listing, stored);
  for (const batch of inBatches([...listing.subjects], SUBJECTS_PER_TRANSACTION)) {
    const plans: (SubjectPlan & { searchText: string })[] = [];
    for (const [name, listed] of batch) {
      const plan = planSubject(name, listed, stored.get(name) ?? new Map(), targetOf);
      if (plan) plans.push({ ...plan, searchText: await describeLatest(db, plan) });
    }
    if (plans.length === 0) continue;
    await transact(context, SYSTEM, (transaction) => saveSubjects(transaction, { env, globalMode, isBaseline }, plans));
  }
  if (isBaseline) await markBaseline(context, env, listing.subjects.size);

  const failures = new Map([...(await refreshModes(context, env, source, globalMode)), ...listing.failures]);
  await markStale(db, env, [...failures.keys()]);
  const named = [...failures].slice(0, 3).map(([subject, why]) => `Can't read the subject ${subject}: ${why}`);
  const more = failures.size > named.length ? [`${failures.size - named.length} more subjects failed.`] : [];
  return [listing.gap ?? [], named, more].flat().join('\n') || undefined;
}

async function readStored(db: Db, env: string): Promise<Stored> {
  const stored: Stored = new Map();
  const byId = new Map<number, Map<number, StoredVersion>>();
  for (const { id, name } of await db.subject.findMany({ where: { env }, select: { id: true, name: true } })) {
    const versions = new Map<number, StoredVersion>();
    stored.set(name, versions);
    byId.set(id, versions);
  }
  for (const version of await db.schemaVersion.findMany({ where: { env }, omit: { env: true, firstSeenAt: true } })) {
    byId.get(version.subjectId)?.set(version.version, version);
  }
  return stored;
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

/** Finds what a reference names: in the listing, or else among what we stored, since it may have gone since. */
async function referenceTargets(db: Db, { subjects }: Listing, stored: Stored) {
  const listed = ({ subject, version }: Reference) =>
    subjects.get(subject)?.find((each) => each.version === version)?.body;
  const hashOf = ({ subject, version }: Reference) => stored.get(subject)?.get(version)?.textHash;
  const references = [...subjects].flatMap(([subject, versions]) =>
    versions.flatMap(({ body }) => body?.references.map((reference) => qualified(reference, subject)) ?? []),
  );
  const hashes = new Set(references.filter((reference) => !listed(reference)).flatMap((each) => hashOf(each) ?? []));
  const texts = new Map<string | undefined, ReferenceTarget>();
  for (const batch of inBatches([...hashes])) {
    for (const text of await db.schemaText.findMany({ where: { hash: { in: batch } } })) {
      texts.set(text.hash, { stored: sourceOf(text) });
    }
  }
  return (reference: Reference): ReferenceTarget | undefined => listed(reference) ?? texts.get(hashOf(reference));
}

async function describeLatest(db: Db, { name, latest, added }: SubjectPlan): Promise<string> {
  const text =
    added.find(({ row }) => row === latest)?.text ??
    (await db.schemaText.findUnique({ where: { hash: latest.textHash } }));
  const schema = text && latest.problem === null ? parseText(text) : undefined;
  return searchTextOf(name, schema instanceof SchemaError ? undefined : schema);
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
