import { inBatches, type Db } from '@/lib/adapters/db/db';
import type { Listing, Reference } from '@/lib/adapters/schemas/schema-source';
import { SYSTEM } from '@/lib/domain/access/permissions';
import { SchemaError } from '@/lib/domain/schema/schema-error';
import type { Context } from '@/lib/features/context';
import { transact } from '@/lib/features/transact';
import { planSubject, searchTextOf, type StoredVersion, type SubjectPlan } from './plan-subject';
import { qualified, type ReferenceTarget } from './resolve-references';
import { saveSubjects, type Sync } from './save-subjects';
import { parseText, sourceOf } from './schema-store';

const SUBJECTS_PER_TRANSACTION = 200;

export type Stored = Map<string, Map<number, StoredVersion>>;

/** What we hold of these subjects, or of all. */
export async function readStored(db: Db, env: string, names?: string[]): Promise<Stored> {
  const subject = { env, name: names && { in: names } };
  const stored: Stored = new Map();
  const byId = new Map<number, Map<number, StoredVersion>>();
  for (const { id, name } of await db.subject.findMany({ where: subject, select: { id: true, name: true } })) {
    const versions = new Map<number, StoredVersion>();
    stored.set(name, versions);
    byId.set(id, versions);
  }
  for (const version of await db.schemaVersion.findMany({
    where: names ? { subject } : { env },
    omit: { env: true, firstSeenAt: true },
  })) {
    byId.get(version.subjectId)?.set(version.version, version);
  }
  return stored;
}

/**
 * Writes how a listing differs from what was `stored` when it began. A subject that someone else has written since is
 * left alone, since theirs may be the later reading; it gives whether there was none such.
 */
export async function storeListing(
  context: Context,
  sync: Sync,
  listing: Pick<Listing, 'subjects'>,
  stored: Stored,
): Promise<boolean> {
  const { db } = context;
  const targetOf = await referenceTargets(db, listing, stored);
  let isWhole = true;
  for (const batch of inBatches([...listing.subjects], SUBJECTS_PER_TRANSACTION)) {
    const plans: (SubjectPlan & { searchText: string })[] = [];
    for (const [name, listed] of batch) {
      const plan = planSubject(name, listed, stored.get(name) ?? new Map(), targetOf);
      if (plan) plans.push({ ...plan, searchText: await describeLatest(db, plan) });
    }
    if (plans.length === 0) continue;
    await transact(context, SYSTEM, async (transaction) => {
      await transaction.lock('schemas', sync.env);
      const current = await readStored(
        transaction.tx,
        sync.env,
        plans.map(({ name }) => name),
      );
      const untouched = plans.filter(({ name }) => stateOf(current.get(name)) === stateOf(stored.get(name)));
      isWhole &&= untouched.length === plans.length;
      await saveSubjects(transaction, sync, untouched);
    });
  }
  return isWhole;
}

function stateOf(versions: ReadonlyMap<number, StoredVersion> = new Map()): string {
  return Array.from(versions.values(), ({ id, deleted }) => `${id} ${deleted}`)
    .sort()
    .join();
}

/** Finds what a reference names: in the listing, or else among what we stored, since it may have gone since. */
export async function referenceTargets(
  db: Db,
  { subjects }: Pick<Listing, 'subjects'>,
  stored: Stored,
  more: readonly Reference[] = [],
): Promise<(reference: Reference) => ReferenceTarget | undefined> {
  const listed = ({ subject, version }: Reference) =>
    subjects.get(subject)?.find((each) => each.version === version)?.body;
  const hashOf = ({ subject, version }: Reference) => stored.get(subject)?.get(version)?.textHash;
  const references = [...subjects].flatMap(([subject, versions]) =>
    versions.flatMap(({ body }) => body?.references.map((reference) => qualified(reference, subject)) ?? []),
  );
  const hashes = new Set(
    [...references, ...more].filter((reference) => !listed(reference)).flatMap((each) => hashOf(each) ?? []),
  );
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
