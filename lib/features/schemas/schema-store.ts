import { LRUCache } from 'lru-cache';
import { fromJson, inBatches, type Db } from '@/lib/adapters/db/db';
import type { FormatName, Schema, Source } from '@/lib/domain/formats/format';
import { parseSchema } from '@/lib/domain/formats/formats';
import { sha256 } from '@/lib/domain/hash';
import { SchemaError } from '@/lib/domain/schema/schema-error';
import type { SchemaText } from '@/lib/generated/sqlite/client';

/** A hash names one text for ever, so nothing here goes stale. Sized by characters of text. */
const parsed = new LRUCache<string, Schema | SchemaError>({ maxSize: 24_000_000 });

export function schemaTextOf(format: FormatName, source: Source): SchemaText {
  const references = JSON.stringify((source.references ?? []).map(({ name, schema }) => ({ name, schema })));
  // PostgreSQL can't store NUL, which no format allows outside a comment.
  const schema = source.schema.toWellFormed().replaceAll('\0', '\uFFFD');
  return { hash: sha256(JSON.stringify([format, schema, references])), format, schema, references };
}

/** Keeps a text, and gives the hash to load it by. */
export async function storeSchema(tx: Db, format: FormatName, source: Source): Promise<string> {
  const text = schemaTextOf(format, source);
  const { hash } = text;
  await tx.schemaText.upsert({ where: { hash }, create: text, update: { hash }, select: { hash: true } });
  return hash;
}

export function sourceOf(text: SchemaText): Source {
  return { schema: text.schema, references: fromJson(text.references) };
}

export function parseText(text: SchemaText, root?: string): Schema | SchemaError {
  try {
    return parseSchema(text.format as FormatName, sourceOf(text), { root });
  } catch (error) {
    if (error instanceof SchemaError) return error;
    throw error;
  }
}

/** Parsed schemas by hash. One that doesn't parse gives its error, so that it never stops the rest. */
export async function loadSchemas(
  db: Db,
  hashes: Iterable<string>,
  root?: string,
): Promise<Map<string, Schema | SchemaError>> {
  const keyOf = (hash: string) => hash + (root ?? '');
  const found = new Map<string, Schema | SchemaError>();
  const missing: string[] = [];
  for (const hash of new Set(hashes)) {
    const known = parsed.get(keyOf(hash));
    if (known) found.set(hash, known);
    else missing.push(hash);
  }
  for (const batch of inBatches(missing)) {
    for (const text of await db.schemaText.findMany({ where: { hash: { in: batch } } })) {
      const schema = parseText(text, root);
      parsed.set(keyOf(text.hash), schema, { size: text.schema.length + text.references.length });
      found.set(text.hash, schema);
    }
  }
  return found;
}

/** Throws `SchemaError` if it doesn't parse. */
export async function loadSchema(db: Db, hash: string, root?: string): Promise<Schema> {
  const schema = (await loadSchemas(db, [hash], root)).get(hash);
  if (schema === undefined) throw new Error(`The store lacks the schema text ${hash}`);
  if (schema instanceof SchemaError) throw schema;
  return schema;
}
