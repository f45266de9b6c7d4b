import { shortName } from '@/lib/domain/schema/describe-type';
import { childPath } from '@/lib/domain/schema/field-path';
import type { RecordType } from '@/lib/domain/schema/model';
import type { KnownVersion } from './evidence';
import { fieldsNamed } from './lineage';
import { recordsOf } from './records-of';

type Versions = readonly Pick<KnownVersion, 'schema'>[];

/** A record is told by its name, or else by its fields: a JSON Schema's object is named by whoever refers to it. */
const IDENTITIES: ((record: RecordType) => string)[] = [
  ({ name }) => name,
  ({ fields }) => JSON.stringify(fields.map(({ name, number }) => [name, number])),
];

/** The path that a field of one subject has in another, which shares the field's type by reference. */
export function findSharedField(path: string, own: Versions, other: Versions): string | undefined {
  const owners = own.flatMap(({ schema }) => {
    const fields = schema ? fieldsNamed(schema.model, path) : [];
    if (!schema || fields.length === 0) return [];
    return [...recordsOf(schema.model).keys()].flatMap((record) =>
      record.fields.filter((field) => fields.includes(field)).map(({ name }) => ({ record, name })),
    );
  });
  const candidates = other.toReversed().flatMap(({ schema }) => (schema ? [...recordsOf(schema.model)] : []));

  for (const identityOf of IDENTITIES) {
    const wanted = new Map(owners.map(({ record, name }) => [identityOf(record), name]));
    wanted.delete('');
    for (const [record, at] of candidates) {
      const own = wanted.get(identityOf(record));
      const field = record.fields.find(({ name }) => name === own);
      if (field) return childPath(at ?? shortName(record.name), field.name);
    }
  }
  return undefined;
}
