import type { AlignedField, Alignment } from '@/lib/domain/diff/alignment';
import type { Schema } from '@/lib/domain/formats/format';
import { fieldsAt } from '@/lib/domain/schema/find-fields';
import type { Field, NamedType } from '@/lib/domain/schema/model';
import { enumEdits, fieldSite, type Located } from './edits';
import { type Arrival, namedTypesOf } from './rules/brought-back';

export interface FieldArrival extends Arrival {
  member: Field;
  aligned: AlignedField;
  /** The field of this name in the newest version that had one. */
  namesake: Field | undefined;
}

/** The fields that are new, or have a new number. `earlier` is oldest first. */
export function fieldArrivals({ fields }: Alignment, earlier: readonly Schema[]): Located<FieldArrival>[] {
  return fields.flatMap((aligned) => {
    const { after: member, owner } = aligned;
    if (!member || (aligned.before && aligned.matchedBy !== 'likeness')) return [];
    let past = pastOf(owner.before, earlier);
    if (owner.before.name === '') {
      const atPath = earlier.flatMap(({ model }) => fieldsAt(model, aligned.path)[0]?.at(-1) ?? []).reverse();
      past = [{ ...owner.before, fields: atPath }];
    }
    // A field that is renumbered now is `rename-loses-data`'s.
    past = past.map((type) =>
      type.kind === 'record' && aligned.before?.name === member.name ? withoutNamesake(type, member) : type,
    );
    const namesake = past
      .flatMap((type) => (type.kind === 'record' ? type.fields : []))
      .find(({ name }) => name === member.name);
    return { site: fieldSite(aligned), edit: { member, past, aligned, namesake } };
  });
}

/** The numbered symbols that are new. */
export function symbolArrivals(alignment: Alignment, earlier: readonly Schema[]): Located<Arrival>[] {
  return enumEdits(alignment).flatMap(({ site, edit: { before, after } }) => {
    if (after.symbols[0]?.number === undefined) return [];
    const known = new Set(before.symbols.flatMap(({ name, number }) => [name, number]));
    return after.symbols
      .filter(({ name, number }) => !known.has(name) && !known.has(number))
      .map((member) => ({ site, edit: { member, past: pastOf(before, earlier) } }));
  });
}

function pastOf(type: NamedType, earlier: readonly Schema[]): NamedType[] {
  if (type.name === '') return [type];
  return [...new Set([type, ...earlier.flatMap((schema) => namedTypesOf(schema).get(type.name) ?? []).reverse()])];
}

function withoutNamesake(type: NamedType & { kind: 'record' }, { name }: Field): NamedType {
  return { ...type, fields: type.fields.filter((field) => field.name !== name) };
}
