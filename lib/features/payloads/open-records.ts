import type { Db } from '@/lib/adapters/db/db';
import type { Side } from '@/lib/domain/census/span';
import type { Schema } from '@/lib/domain/formats/format';
import { bodyOf, type LogRecord } from '@/lib/domain/payloads/log-record';
import { openPayload, type Payload } from '@/lib/domain/payloads/payload';
import { SchemaError } from '@/lib/domain/schema/schema-error';
import { resolveSpans } from '@/lib/features/census/resolve-spans';
import { loadSchemas } from '@/lib/features/schemas/schema-store';

export interface Opened {
  /** The versions that have its id, the best fit first. */
  versions: [{ subject: string; version: number }, ...{ subject: string; version: number }[]];
  /** Left out where the body doesn't decode. */
  payload: Payload | undefined;
}

/** Decodes one side of some records with their writers' schemas. One whose schema we don't have gives nothing. */
export async function openRecords(
  db: Db,
  env: string,
  records: readonly LogRecord[],
  side: Side,
): Promise<Map<LogRecord, Opened>> {
  const resolve = await resolveSpans(
    db,
    env,
    records.flatMap(({ [side]: part }) => (part ? [{ ...part, side }] : [])),
  );
  const schemas = new Map<string, Schema | undefined>();
  const opened = new Map<LogRecord, Opened>();
  for (const record of records) {
    const { [side]: part, position } = record;
    const [best, ...others] = part ? resolve(position.topic, { ...part, side }) : [];
    if (!part || !best) continue;
    if (!schemas.has(part.schemaRef)) schemas.set(part.schemaRef, await findSchema(db, env, best));
    const schema = schemas.get(part.schemaRef);
    if (!schema) continue;
    const payload = openPayload(schema, bodyOf(part));
    opened.set(record, { versions: [best, ...others], payload: payload && { ...payload, position } });
  }
  return opened;
}

export async function findSchema(
  db: Db,
  env: string,
  { subject, version }: Opened['versions'][0],
): Promise<Schema | undefined> {
  const row = await db.schemaVersion.findFirst({ where: { subject: { env, name: subject }, version } });
  const schema = row && (await loadSchemas(db, [row.textHash])).get(row.textHash);
  return schema && !(schema instanceof SchemaError) ? schema : undefined;
}
