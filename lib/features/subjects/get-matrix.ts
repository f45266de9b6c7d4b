import { setImmediate } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import { explainPair } from '@/lib/domain/compatibility/explain-pair';
import { cellOf } from '@/lib/domain/compatibility/matrix';
import { declaredVersion, usageOf } from '@/lib/domain/usage/version-use';
import { addParty, type NamedParty, partyName } from '@/lib/domain/usage/party-name';
import { Failure } from '@/lib/domain/failure';
import type { Schema } from '@/lib/domain/formats/format';
import { sha256 } from '@/lib/domain/hash';
import { fingerprintOf } from '@/lib/domain/schema/fingerprint';
import type { Evidence } from '@/lib/domain/verdict/evidence';
import { name, whole } from '@/lib/features/inputs';
import type { LoadedVersion } from '@/lib/features/schemas/load-subject';
import { query } from '@/lib/features/use-case';
import { evidenceOf, openSubject, subjectInput, versionOf } from './subject-versions';

const MAX_VERSIONS = 500;

/** By the hash of a reader and its writers, so nothing here goes stale. Sized by cells. */
const knownRows = new LRUCache<string, string>({ maxSize: 4_000_000, sizeCalculation: (row) => row.length + 100 });

export const getMatrix = query({
  summary: `Get the reader × writer matrix of a subject’s newest ${MAX_VERSIONS} versions, up to \`last\`. A row is a character for each writer: y reads, n doesn’t, b breaks though the registry accepts it, h is harmless though refused, u doesn’t parse.`,
  permission: 'read',
  input: subjectInput.extend({ last: whole.optional() }),
  async run(scope, input) {
    const subject = await openSubject(scope, input);
    const evidence = await evidenceOf(scope, subject);
    const usage = usageOf(evidence);
    const upToLast = subject.versions.filter(({ version }) => version <= (input.last ?? Infinity));
    const versions = upToLast.slice(-MAX_VERSIONS);
    const writersHash = sha256(versions.map(({ textHash }) => textHash).join());

    const rows = [];
    for (const { version, deleted, schema, textHash } of versions) {
      const cells = await rowOf(schema, versions, textHash + writersHash);
      rows.push({ key: String(version), version, deleted, readers: usage.of(version).readers, cells });
    }
    for (const [key, { schema, readers }] of ownSchemas(evidence)) {
      rows.push({
        key,
        version: null,
        deleted: false,
        readers,
        cells: await rowOf(schema, versions, key + writersHash),
      });
    }
    return {
      mode: evidence.mode,
      olderVersions: upToLast.length - versions.length,
      logIsKnown: usage.logIsKnown,
      columns: versions.map(({ version, deleted }) => {
        const { records, writers } = usage.of(version);
        return { version, deleted, records, writers };
      }),
      rows,
    };
  },
});

export const getMatrixCell = query({
  summary: 'Explain one cell of the matrix, with a counterexample for each break. `reader` is a row’s key.',
  permission: 'read',
  input: subjectInput.extend({ reader: name, writer: whole }),
  async run(scope, input) {
    const subject = await openSubject(scope, input);
    const version = whole.safeParse(input.reader).data;
    const own = version === undefined ? ownSchemas(await evidenceOf(scope, subject)).get(input.reader) : undefined;
    if (version === undefined && !own) {
      throw new Failure('not-found', `No deployed reader of ${subject.name} has the schema "${input.reader}" now.`);
    }
    const reader = own?.schema ?? versionOf(subject, version).schema;
    return {
      names: { reader: own?.readers[0] ? partyName(own.readers[0]) : `v${version}`, writer: `v${input.writer}` },
      explanation: explainPair({ reader, writer: versionOf(subject, input.writer).schema }),
    };
  },
});

async function rowOf(reader: Schema | undefined, writers: readonly LoadedVersion[], hash: string): Promise<string> {
  let row = knownRows.get(hash);
  if (row === undefined) {
    row = writers.map(({ schema }) => cellOf({ reader, writer: schema })).join('');
    knownRows.set(hash, row);
    // A long history takes seconds, in which other requests must be served.
    await setImmediate();
  }
  return row;
}

/** Deployed readers whose schema is no registered version, such as a projection, by a key for that schema. */
function ownSchemas(evidence: Evidence): Map<string, { schema: Schema; readers: NamedParty[] }> {
  const rows = new Map<string, { schema: Schema; readers: NamedParty[] }>();
  for (const reader of evidence.readership.readers) {
    if (reader.schema.kind !== 'fixed' || declaredVersion(reader.schema, evidence) !== undefined) continue;
    const { schema } = reader.schema;
    const key = `own-${fingerprintOf(schema).slice(0, 16)}`;
    const row = rows.get(key) ?? { schema, readers: [] };
    addParty(row.readers, reader);
    rows.set(key, row);
  }
  return rows;
}
