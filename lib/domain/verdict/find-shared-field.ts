import { childPath } from '@/lib/domain/schema/field-path';
import type { RecordType } from '@/lib/domain/schema/model';
import type { KnownVersion } from './evidence';
import { fieldsNamed } from './lineage';
import { recordsOf } from './records-of';

/** The path that a field of one subject has in another, which shares the field's type by reference. */
export function findSharedField(
  path: string,
  own: readonly Pick<KnownVersion, 'schema'>[],
  other: readonly Pick<KnownVersion, 'schema'>[],
): string | undefined {
  const wanted = new Map<string, string>();
  for (const { schema } of own) {
    const fields = schema ? fieldsNamed(schema.model, path) : [];
    if (!schema || fields.length === 0) continue;
    for (const record of recordsOf(schema.model).keys()) {
      const field = record.fields.find((each) => fields.includes(each));
      if (field) wanted.set(identityOf(record), field.name);
    }
  }
  for (const { schema } of other.toReversed()) {
    for (const [record, at] of schema ? recordsOf(schema.model) : []) {
      const name = wanted.get(identityOf(record));
      if (at !== undefined && name !== undefined && record.fields.some((field) => field.name === name)) {
        return childPath(at, name);
      }
    }
  }
  return undefined;
}

/** A record with no name is told by its fields. */
function identityOf({ name, fields }: RecordType): string {
  return name === '' ? JSON.stringify(fields.map((field) => field.name)) : name;
}
