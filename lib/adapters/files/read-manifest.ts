import { dirname, isAbsolute, join } from 'node:path';
import { z } from 'zod';
import { readSchemaFile } from '@/lib/adapters/schemas/read-schema-file';
import { Failure } from '@/lib/domain/failure';
import { checkUses } from '@/lib/domain/inventory/check-uses';
import { manifestFileSchema, mapSchemas, type ManifestRequest, type SentSchema } from '@/lib/domain/inventory/manifest';
import { readYamlFile } from './read-yaml-file';

export const MANIFEST_FILE = 'readership.service.yaml';

/** A manifest and its schema files, as the API takes them. Every problem names the file, line and key. */
export function readManifest(path = MANIFEST_FILE): ManifestRequest {
  const withSchemas = manifestFileSchema.transform((manifest, context) =>
    mapSchemas(manifest, (file, { message, uses = [] }, keys): SentSchema => {
      let key: PropertyKey[] = ['schema'];
      try {
        const { format, source, schema } = readSchemaFile(isAbsolute(file) ? file : join(dirname(path), file), {
          root: message,
        });
        uses.forEach((each, index) => {
          key = ['uses', index];
          checkUses([each], [schema.model], '', file);
        });
        return { format, schema: source.schema, references: source.references?.slice() };
      } catch (error) {
        if (!(error instanceof Failure)) throw error;
        context.addIssue({ code: 'custom', path: [...keys, ...key], message: error.message });
        return z.NEVER;
      }
    }),
  );
  return readYamlFile(path, withSchemas);
}
