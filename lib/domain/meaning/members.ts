import type { EnumSymbol, Field, NamedType } from '@/lib/domain/schema/model';

export type Member = Field | EnumSymbol;

const indexes = new WeakMap<NamedType, Map<string | number | undefined, Member>>();

/** A type's field or symbol with this name, or this number. */
export function memberOf(type: NamedType, nameOrNumber: string | number | undefined): Member | undefined {
  let index = indexes.get(type);
  if (!index) {
    index = new Map();
    for (const member of type.kind === 'record' ? type.fields : type.symbols)
      index.set(member.name, member).set(member.number, member);
    index.delete(undefined);
    indexes.set(type, index);
  }
  return index.get(nameOrNumber);
}
