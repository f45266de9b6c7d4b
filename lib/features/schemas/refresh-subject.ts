import type { EnvironmentConfig } from '@/lib/adapters/config/config';
import { openSchemaSource } from '@/lib/adapters/schemas/open-schema-source';
import type { ListedVersion, Reference } from '@/lib/adapters/schemas/schema-source';
import { Failure } from '@/lib/domain/failure';
import type { Context } from '@/lib/features/context';
import { MODE_COLUMNS, refreshModes } from './refresh-modes';
import { qualified, type ReferenceTarget } from './resolve-references';
import { readStored, referenceTargets, storeListing } from './store-listing';

const ATTEMPTS = 3;

/**
 * Reads one subject, its mode and all that it or `references` refer to from the live registry, without waiting for a
 * sync. Gives the means to resolve those references.
 */
export async function refreshSubject(
  context: Context,
  { name: env, registry }: EnvironmentConfig,
  subject: string,
  references: readonly Reference[] = [],
): Promise<(reference: Reference) => ReferenceTarget | undefined> {
  const { db } = context;
  if (!(await db.environment.findUnique({ where: { name: env } }))?.baselineAt) {
    throw new Failure(
      'unreachable',
      `Readership has not yet read the registry of ${env}. Run \`readership sync --wait\`.`,
    );
  }
  const source = openSchemaSource(registry);
  const globalMode = await source.globalMode();
  const own = references.map((reference) => qualified(reference, subject));

  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const subjects = new Map<string, ListedVersion[]>();
    const stored = await readStored(db, env, []);
    // A set's iteration also visits what is added on the way.
    const wanted = new Set([subject, ...own.map((reference) => reference.subject)]);
    for (const name of wanted) {
      for (const entry of await readStored(db, env, [name])) stored.set(...entry);
      const versions = await source.listSubject(name, stored);
      subjects.set(name, versions);
      for (const reference of versions.flatMap(({ body }) => body?.references ?? []))
        wanted.add(qualified(reference, name).subject);
    }
    if (!(await storeListing(context, { env, globalMode, isBaseline: false }, { subjects }, stored))) continue;
    const due = await db.subject.findMany({ where: { env, name: subject }, select: MODE_COLUMNS });
    const [failure] = (await refreshModes(context, env, source, { globalMode, due, takeTurns: false })).values();
    if (failure !== undefined) throw new Failure('unreachable', failure);
    return referenceTargets(db, { subjects }, stored, own);
  }
  throw new Failure('unreachable', `${subject} keeps changing while we read it. Try again.`);
}
