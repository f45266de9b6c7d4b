import { align } from '@/lib/domain/diff/align';
import type { Schema } from '@/lib/domain/formats/format';
import { parseSchema } from '@/lib/domain/formats/formats';
import type { DeclaredSchema, Reader } from '@/lib/domain/inventory/readership';
import { findFindings } from '@/lib/domain/meaning/find-findings';
import type { Finding } from '@/lib/domain/meaning/finding';
import { fingerprintOf } from '@/lib/domain/schema/fingerprint';
import { SchemaError } from '@/lib/domain/schema/schema-error';
import type { Evidence, KnownVersion } from './evidence';
import { type Link, linkFields, type LinkOptions } from './link-fields';
import { memoize } from './memoize';

/** A schema that records are, or would be, written with. */
export interface Written {
  /** Left out where it isn't registered. */
  version?: number | undefined;
  /** Left out where it doesn't parse. */
  schema?: Schema | undefined;
  /** What came before it, oldest first. A field that one of these had was removed; any other it merely predates. */
  earlier: readonly Schema[];
}

/** How a reader sees records. With no schema, it decodes with the writer's. */
export interface Lens {
  schema?: Schema | undefined;
  uses?: readonly string[] | undefined;
}

/** A subject's versions, and comparisons between schemas that many readers share within one question. */
export interface History {
  /** Oldest first. */
  versions: readonly (Written & KnownVersion)[];
  /** Those that parse. */
  schemas: readonly Schema[];
  /** The newest that isn't deleted. */
  latest: (Written & KnownVersion) | undefined;
  /** The registered version that says the same, or else the schema as one that follows them all. */
  place(schema: Schema, version?: number): Written;
  /** The schema as a reader of one of its other records sees it; nothing where it has no such record. */
  rooted(schema: Schema | undefined, root: string | undefined): Schema | undefined;
  links(reader: Schema, writer: Schema, options?: LinkOptions): readonly Link[];
  findings(before: Schema, after: Schema): readonly Finding[];
}

export function historyOf(evidence: Evidence): History {
  const schemas: Schema[] = [];
  const versions = evidence.versions.map((known) => {
    const written = { ...known, earlier: [...schemas] };
    if (known.schema) schemas.push(known.schema);
    return written;
  });
  return {
    versions,
    schemas,
    latest: versions.findLast(({ deleted }) => !deleted),
    place: memoize(
      (schema: Schema, version?: number) =>
        versions.find((each) => each.version === version) ??
        versions.findLast(({ fingerprint }) => fingerprint === fingerprintOf(schema)) ?? { schema, earlier: schemas },
      (schema, version) => [fingerprintOf(schema), version],
    ),
    rooted: memoize(withRoot),
    links: memoize(
      (reader: Schema, writer: Schema, options: LinkOptions = {}) => linkFields(reader.model, writer.model, options),
      (reader, writer, options) => [reader, writer, options?.byName === true, JSON.stringify(options?.uses)],
    ),
    findings: memoize((before: Schema, after: Schema) =>
      before === after
        ? []
        : findFindings({
            before,
            after,
            alignment: align({ before: before.model, after: after.model }),
            earlier: schemas.slice(0, Math.max(0, schemas.indexOf(before))),
          }),
    ),
  };
}

function withRoot(schema: Schema | undefined, root: string | undefined): Schema | undefined {
  if (!schema || root === undefined) return schema;
  try {
    return parseSchema(schema.format, schema.source, { root });
  } catch (error) {
    if (error instanceof SchemaError) return undefined;
    throw error;
  }
}

/** Nothing where we can't tell which schema it decodes with. */
export function lensOf({ schema, uses }: Reader, history: History): Lens | undefined {
  if (schema.kind === 'none') return { uses };
  if (schema.kind === 'unknown') return undefined;
  const own = schema.kind === 'fixed' ? schema.schema : history.rooted(history.latest?.schema, schema.root);
  return own && { schema: own, uses };
}

/** Nothing where we can't tell which schema it writes. */
export function writtenBy(declared: DeclaredSchema, history: History): Written | undefined {
  if (declared.kind === 'fixed') return history.place(declared.schema, declared.version);
  return declared.kind === 'latest' ? history.latest : undefined;
}
