import { MAX_SCHEMA_BYTES } from '@/lib/domain/schema/limits';
import { SchemaError } from '@/lib/domain/schema/schema-error';

/** Throws `SchemaError` for a text that is over the limit in UTF-8. */
export function checkSize(text: string, reference?: string): void {
  // A UTF-16 unit takes one to three bytes.
  if (text.length * 3 <= MAX_SCHEMA_BYTES) return;
  if (text.length <= MAX_SCHEMA_BYTES && new TextEncoder().encode(text).length <= MAX_SCHEMA_BYTES) return;
  throw new SchemaError(`The schema is larger than ${MAX_SCHEMA_BYTES / 1024 / 1024} MB`, undefined, reference);
}
