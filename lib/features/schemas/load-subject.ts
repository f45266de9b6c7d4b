import type { Db } from '@/lib/adapters/db/db';
import { didYouMean } from '@/lib/domain/did-you-mean';
import { Failure } from '@/lib/domain/failure';
import type { Schema } from '@/lib/domain/formats/format';
import { SchemaError } from '@/lib/domain/schema/schema-error';
import type { SchemaVersion, Subject } from '@/lib/generated/sqlite/client';
import { loadSchemas } from './schema-store';

export interface LoadedVersion extends SchemaVersion {
  /** Left out where it doesn't parse; `problem` then says why. */
  schema?: Schema | undefined;
}

export interface LoadedSubject extends Subject {
  /** Oldest first, deleted ones included. */
  versions: LoadedVersion[];
}

/** Each version's text is the one last checked, where there is one: it has the comments that a registry drops. */
export async function findSubject(db: Db, env: string, name: string): Promise<LoadedSubject | undefined> {
  const subject = await db.subject.findUnique({
    where: { env_name: { env, name } },
    include: { versions: { orderBy: { version: 'asc' } } },
  });
  if (!subject) return undefined;
  const checked = await db.checkedText.findMany({ where: { env, subject: name } });
  const checkedHashes = new Map(checked.map(({ fingerprint, textHash }) => [fingerprint, textHash]));
  const rows = subject.versions.map((row) => ({
    ...row,
    textHash: checkedHashes.get(row.fingerprint ?? '') ?? row.textHash,
  }));
  const schemas = await loadSchemas(
    db,
    rows.filter(({ problem }) => problem === null).map(({ textHash }) => textHash),
  );
  const versions = rows.map((version): LoadedVersion => {
    const schema = version.problem === null ? schemas.get(version.textHash) : undefined;
    return schema instanceof SchemaError ? { ...version, problem: schema.message } : { ...version, schema };
  });
  return { ...subject, versions };
}

export async function loadSubject(db: Db, env: string, name: string): Promise<LoadedSubject> {
  const subject = await findSubject(db, env, name);
  if (subject) return subject;
  throw await unknownSubject(db, env, name);
}

export async function unknownSubject(db: Db, env: string, name: string): Promise<Failure> {
  // As one text, since a row for each of 10,000 names takes ten times as long.
  const [all] = await db.$queryRaw<{ names: string | null }[]>`
    SELECT string_agg(name, '\n') AS names FROM "Subject" WHERE env = ${env}`;
  const names = all?.names?.split('\n') ?? [];
  const hint = names.length === 0 ? ' No subject has been synced yet.' : didYouMean(name, names);
  return new Failure('not-found', `There is no subject "${name}" in ${env}.${hint}`);
}
