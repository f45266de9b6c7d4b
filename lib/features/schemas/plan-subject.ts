import type { ListedVersion, Reference, VersionBody } from '@/lib/adapters/schemas/schema-source';
import { Failure } from '@/lib/domain/failure';
import type { Schema } from '@/lib/domain/formats/format';
import { listFields } from '@/lib/domain/schema/find-fields';
import { fingerprintOf } from '@/lib/domain/schema/fingerprint';
import { SchemaError } from '@/lib/domain/schema/schema-error';
import type { SchemaText, SchemaVersion } from '@/lib/generated/sqlite/client';
import { qualified, resolveReferences, type ReferenceTarget } from './resolve-references';
import { parseText, schemaTextOf } from './schema-store';

const SEARCHED_FIELDS = 2000;
const SEARCHED_CHARACTERS = 100_000;

export type StoredVersion = Omit<SchemaVersion, 'env' | 'firstSeenAt'>;

export interface NewVersion {
  row: Omit<StoredVersion, 'id' | 'subjectId' | 'approval'>;
  text: SchemaText;
  references: Reference[];
  /** What was stored under this version number. */
  replaces?: StoredVersion | undefined;
}

/** What a sync must write for one subject. */
export interface SubjectPlan {
  name: string;
  added: NewVersion[];
  /** Stored versions that were deleted or brought back, as they are now. */
  toggled: StoredVersion[];
  /** The newest live version, or the newest of all where none is live. */
  latest: NewVersion['row'];
  versionCount: number;
}

/** Nothing where the subject is as we stored it. A version that has gone is kept as deleted: its records may remain. */
export function planSubject(
  name: string,
  listed: readonly ListedVersion[],
  stored: ReadonlyMap<number, StoredVersion>,
  targetOf: (reference: Reference) => ReferenceTarget | undefined,
): SubjectPlan | undefined {
  const added: NewVersion[] = [];
  for (const { version, deleted, body } of listed) {
    const fresh = body && readVersion(name, body, targetOf, stored.get(version));
    if (fresh) added.push({ ...fresh, row: { ...fresh.row, version, deleted } });
  }
  const live = new Set(listed.filter(({ deleted }) => !deleted).map(({ version }) => version));
  const kept = [...stored.values()].filter((version) => !added.some(({ replaces }) => replaces === version));
  const toggled = kept.filter(({ version, deleted }) => deleted === live.has(version));
  if (added.length === 0 && toggled.length === 0) return undefined;

  const now = (version: StoredVersion) => ({ ...version, deleted: !live.has(version.version) });
  const all = [...kept.map(now), ...added.map(({ row }) => row)].sort((a, b) => a.version - b.version);
  const latest = all.findLast(({ deleted }) => !deleted) ?? all.at(-1);
  added.sort((a, b) => a.row.version - b.row.version);
  return latest && { name, added, toggled: toggled.map(now), latest, versionCount: all.length };
}

function readVersion(
  subject: string,
  body: VersionBody,
  targetOf: (reference: Reference) => ReferenceTarget | undefined,
  stored: StoredVersion | undefined,
) {
  const { format, schemaId, guid } = body;
  let text: SchemaText;
  let problem: string | null = null;
  try {
    text = schemaTextOf(format, resolveReferences(subject, body, targetOf));
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    text = schemaTextOf(format, { schema: body.schema });
    problem = error.message;
  }
  const metadata = body.metadata && JSON.stringify(body.metadata);
  const isSame = stored?.textHash === text.hash && stored.schemaId === schemaId && stored.guid === guid;
  if (isSame && stored.metadata === metadata && (problem === null || problem === stored.problem)) return undefined;

  const schema = problem === null ? parseText(text) : undefined;
  if (schema instanceof SchemaError) problem = schema.message;
  const fingerprint = schema === undefined || schema instanceof SchemaError ? null : fingerprintOf(schema);
  const references = [...new Map(body.references.map((each) => [each.name, qualified(each, subject)])).values()];
  return {
    text,
    references,
    replaces: stored,
    row: { format, schemaId, guid, textHash: text.hash, fingerprint, problem, metadata },
  };
}

export function searchTextOf(name: string, schema: Schema | undefined): string {
  const fields = schema ? listFields(schema.model, SEARCHED_FIELDS).map(({ field }) => field) : [];
  const words = [
    name,
    ...new Set(fields.map((field) => field.name)),
    schema?.model.root.doc,
    ...new Set(fields.map(({ doc }) => doc)),
  ];
  return words.filter(Boolean).join('\n').toLowerCase().replaceAll('\0', '').slice(0, SEARCHED_CHARACTERS);
}
