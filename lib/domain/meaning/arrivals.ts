import type { AlignedField, Alignment } from '@/lib/domain/diff/alignment';
import type { Schema } from '@/lib/domain/formats/format';
import { remembered } from '@/lib/domain/remembered';
import { parsePath } from '@/lib/domain/schema/field-path';
import { memberTypes, recordsWithin } from '@/lib/domain/schema/find-fields';
import type { Field, NamedType, RecordType, SchemaType } from '@/lib/domain/schema/model';
import { enumEdits, fieldSite, type Located } from './edits';
import { memberOf } from './members';
import type { Arrival } from './rules/brought-back';

export interface FieldArrival extends Arrival {
  member: Field;
  aligned: AlignedField;
}

/** The fields that are new, or have a new number. `earlier` is oldest first. */
export function fieldArrivals({ fields }: Alignment, earlier: readonly Schema[]): Located<FieldArrival>[] {
  return fields.flatMap((aligned) => {
    const { after: member, owner } = aligned;
    if (!member || (aligned.before && aligned.matchedBy !== 'likeness')) return [];
    const former = earlier.flatMap((schema) =>
      owner.before.name === '' ? ownersAt(schema, aligned.path) : (namedTypesOf(schema).get(owner.before.name) ?? []),
    );
    // A field that is renumbered now is `rename-loses-data`'s.
    const isRenumbered = aligned.before?.name === member.name;
    return {
      site: fieldSite(aligned),
      edit: { ...arrivalOf(member, owner.before, former, isRenumbered), member, aligned },
    };
  });
}

/** The numbered symbols that are new. */
export function symbolArrivals(alignment: Alignment, earlier: readonly Schema[]): Located<Arrival>[] {
  return enumEdits(alignment).flatMap(({ site, edit: { before, after } }) =>
    after.symbols
      .filter(({ name, number }) => number !== undefined && !memberOf(before, name) && !memberOf(before, number))
      .map((member) => {
        const former = earlier.flatMap((schema) => namedTypesOf(schema).get(before.name) ?? []);
        return { site, edit: arrivalOf(member, before, former) };
      }),
  );
}

function arrivalOf(
  member: Arrival['member'],
  previous: NamedType,
  former: readonly NamedType[],
  keepsName = false,
): Arrival {
  const newest = (key: string | number | undefined): Arrival['holder'] => {
    const type = [...former, previous].findLast((each) => memberOf(each, key));
    return type && memberOf(type, key);
  };
  return {
    member,
    holder: newest(member.number),
    namesake: keepsName ? undefined : newest(member.name),
    reserved: previous.reserved,
  };
}

/** The records that would hold the field at a path. An anonymous one has nothing else to be known by. */
function ownersAt({ model }: Schema, path: string): RecordType[] {
  const step = (records: RecordType[], name: string): RecordType[] => {
    const within = records.flatMap((record) => {
      const field = memberOf(record, name);
      return field && 'type' in field ? recordsWithin(field.type) : [];
    });
    return [...new Set(within)];
  };
  return parsePath(path).slice(0, -1).reduce(step, recordsWithin(model.root));
}

const namedTypesOf = remembered(({ model }: Schema): ReadonlyMap<string, NamedType> => {
  const byName = new Map<string, NamedType>();
  const types = new Set<SchemaType>([model.root, ...model.unreached]);
  for (const type of types) {
    for (const member of memberTypes(type)) if (member.kind !== 'scalar') types.add(member);
    if (type.kind === 'record' || type.kind === 'enum') byName.set(type.name, type);
  }
  return byName;
});
