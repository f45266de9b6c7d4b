import type { FormatName, Source } from '@/lib/domain/formats/format';

export const INDEX_FILE = 'index.json';

export interface FixtureFile {
  /** With no extension. */
  name: string;
  json: string;
  /** In base64. Null where the schema has no id. */
  wire: string | null;
}

export interface FixtureSet {
  service: string;
  env: string;
  versions: (Source & {
    subject: string;
    /** Null where a producer writes a schema that isn't registered. */
    version: number | null;
    schemaId: number | null;
    fingerprint: string;
    /** False where the service only may meet it. */
    certain: boolean;
    topics: string[];
    format: FormatName;
    records: FixtureFile[];
  })[];
  /** What the set may lack. */
  warnings: string[];
}

/** What a set's folder holds: each version with its schema, and its records' file names. */
export function indexOf({ versions, ...rest }: FixtureSet): Omit<FixtureSet, 'versions'> & {
  versions: (Omit<FixtureSet['versions'][number], 'records'> & { records: { json: string; bin: string | null }[] })[];
} {
  const filesOf = ({ name, wire }: FixtureFile) => ({
    json: `${name}.json`,
    bin: wire === null ? null : `${name}.bin`,
  });
  return { ...rest, versions: versions.map((each) => ({ ...each, records: each.records.map(filesOf) })) };
}

/** A set's files, by name. */
export function fixtureFiles(set: FixtureSet): Map<string, Uint8Array> {
  const files = new Map([[INDEX_FILE, Buffer.from(`${JSON.stringify(indexOf(set), null, 2)}\n`)]]);
  for (const { name, json, wire } of set.versions.flatMap(({ records }) => records)) {
    files.set(`${name}.json`, Buffer.from(`${json}\n`));
    if (wire !== null) files.set(`${name}.bin`, Buffer.from(wire, 'base64'));
  }
  return files;
}
