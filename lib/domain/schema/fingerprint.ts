import { sha256 } from '@/lib/domain/hash';
import type { Schema } from '@/lib/domain/formats/format';
import { formats } from '@/lib/domain/formats/formats';

const fingerprints = new WeakMap<Schema, string>();

/** Equal for two schemas exactly when they say the same, however a registry has laid them out. */
export function fingerprintOf(schema: Schema): string {
  let fingerprint = fingerprints.get(schema);
  if (fingerprint === undefined) {
    fingerprint = sha256(`${schema.format}\n${formats[schema.format].canonicalText(schema)}`);
    fingerprints.set(schema, fingerprint);
  }
  return fingerprint;
}
