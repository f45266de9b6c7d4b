import type { Schema } from '@/lib/domain/formats/format';
import { memberTypes } from '@/lib/domain/schema/find-fields';
import type { EnumSymbol, Field, NamedType, SchemaType } from '@/lib/domain/schema/model';
import type { Concern, MeaningRule } from '../rule';
import { declarationOf, reuseOf } from './renames';

/** A field or symbol that the previous version lacks, with its type as each version before had it, newest first. */
export interface Arrival {
  member: Field | EnumSymbol;
  past: readonly NamedType[];
}

export const identityBroughtBack: MeaningRule<Arrival> = {
  id: 'meaning/identity-brought-back',
  purpose: "A number or name that any earlier version used or reserved does not come back as something else's.",
  check({ member, past }) {
    const { name, number } = member;
    const earlier = past.flatMap(membersOf);
    const holder = earlier.find((each) => number !== undefined && each.number === number);
    if (holder && holder.name !== name) return reuseOf(holder, member);

    const namesake = earlier.find((each) => each.name === name);
    if (namesake) {
      const [was, is] = [declarationOf(namesake), declarationOf(member)];
      return was === is ? undefined : broughtBack(member, was);
    }
    const [{ reserved } = {}] = past;
    const isReserved = reserved?.numbers.some(([from, to]) => number !== undefined && from <= number && number <= to);
    if (isReserved) return broughtBack(member, `reserved ${number}`);
    return reserved?.names.includes(name) ? broughtBack(member, `reserved "${name}"`) : undefined;
  },
};

function membersOf(type: NamedType): readonly (Field | EnumSymbol)[] {
  return type.kind === 'record' ? type.fields : type.symbols;
}

const namedTypes = new WeakMap<Schema, Map<string, NamedType>>();

export function namedTypesOf(schema: Schema): ReadonlyMap<string, NamedType> {
  const known = namedTypes.get(schema);
  if (known) return known;
  const byName = new Map<string, NamedType>();
  const types = new Set<SchemaType>([schema.model.root, ...schema.model.unreached]);
  for (const type of types) {
    for (const member of memberTypes(type)) if (member.kind !== 'scalar') types.add(member);
    if (type.kind === 'record' || type.kind === 'enum') byName.set(type.name, type);
  }
  namedTypes.set(schema, byName);
  return byName;
}

function broughtBack(member: Field | EnumSymbol, was: string): Concern {
  const is = declarationOf(member);
  return {
    title: `${was} → ${is}`,
    essence: [was, is],
    evidence: { before: was, after: is },
    effect: `An earlier version had ${was}. Records and readers from that time will take the one for the other.`,
    question: `Is every record, export and reader from the time of ${was} gone?`,
    alternative: `Use a name${member.number === undefined ? '' : ' and a number'} that no version has had.`,
  };
}
