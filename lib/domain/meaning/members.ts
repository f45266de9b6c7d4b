import { remembered } from '@/lib/domain/remembered';
import type { EnumSymbol, Field, NamedType } from '@/lib/domain/schema/model';

export type Member = Field | EnumSymbol;

const indexOf = remembered((type: NamedType) => {
  const index = new Map<string | number, Member>();
  for (const member of type.kind === 'record' ? type.fields : type.symbols) {
    index.set(member.name, member).set(member.number ?? member.name, member);
  }
  return index;
});

/** A type's field or symbol with this name, or this number. */
export function memberOf(type: NamedType, nameOrNumber: string | number | undefined): Member | undefined {
  return nameOrNumber === undefined ? undefined : indexOf(type).get(nameOrNumber);
}
