import { z } from 'zod';
import { Failure } from '@/lib/domain/failure';
import type { Schema } from '@/lib/domain/formats/format';
import { parseSchema } from '@/lib/domain/formats/formats';
import { checkUses } from '@/lib/domain/inventory/check-uses';
import {
  mapSchemas,
  type ManifestRequest,
  type PublishedManifest,
  type SentSchema,
} from '@/lib/domain/inventory/manifest';
import { fingerprintOf } from '@/lib/domain/schema/fingerprint';
import { SchemaError } from '@/lib/domain/schema/schema-error';
import { schemaTextOf } from '@/lib/features/schemas/schema-store';
import { shelfKey, type SentSchemas } from './schema-shelf';

export interface PreparedManifest {
  manifest: PublishedManifest;
  schemas: SentSchemas;
}

/** Parses a manifest's schemas, and checks each `uses` that has a schema of its own. It stores nothing. */
export function prepareManifest(request: ManifestRequest): PreparedManifest {
  const schemas = new Map<string, Schema>();
  const manifest = mapSchemas(request, (sent, { message, uses = [] }, keys) => {
    const where = z.core.toDotPath(keys);
    const { hash } = schemaTextOf(sent.format, sent);
    const schema = schemas.get(shelfKey(hash, message)) ?? parse(sent, message, where);
    schemas.set(shelfKey(hash, message), schema);
    checkUses(uses, [schema.model], `${where}.uses`, 'its schema');
    const { root } = schema.model;
    return {
      hash,
      format: sent.format,
      fingerprint: fingerprintOf(schema),
      typeName: 'aliases' in root ? root.name : '',
    };
  });
  return { manifest, schemas };
}

function parse({ format, ...source }: SentSchema, root: string | undefined, where: string): Schema {
  try {
    return parseSchema(format, source, { root });
  } catch (error) {
    if (error instanceof SchemaError)
      throw new Failure('bad-input', `${where}.schema: ${error.message}`, { cause: error });
    throw error;
  }
}
