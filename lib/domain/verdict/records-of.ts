import { childPath } from '@/lib/domain/schema/field-path';
import { recordsWithin } from '@/lib/domain/schema/find-fields';
import type { RecordType, SchemaModel } from '@/lib/domain/schema/model';

/** Every record of a schema, with the shortest path that leads to it from the root, if one does. */
export function recordsOf({ root, unreached }: SchemaModel): Map<RecordType, string | undefined> {
  const reach = (records: Map<RecordType, string | undefined>) => {
    for (const [record, path] of records) {
      for (const field of record.fields) {
        for (const inner of recordsWithin(field.type)) {
          if (!records.has(inner)) records.set(inner, path === undefined ? undefined : childPath(path, field.name));
        }
      }
    }
    return records;
  };
  const records = reach(new Map(recordsWithin(root).map((record) => [record, ''])));
  for (const record of unreached.flatMap(recordsWithin)) if (!records.has(record)) records.set(record, undefined);
  return unreached.length > 0 ? reach(records) : records;
}
