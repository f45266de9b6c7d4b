import type { RuleDescription, Schema } from '@/lib/domain/formats/format';
import { shortName } from '@/lib/domain/schema/describe-type';
import type { EnumSymbol, NamedType } from '@/lib/domain/schema/model';
import type { Alignment } from './alignment';
import { placeBeneath } from './places';

/** Something that hurts nobody today, and invites a later fault. */
export interface Warning {
  rule: string;
  path: string;
  message: string;
  /** The line to add. */
  fix: string;
}

export const numberNotReserved: RuleDescription = {
  id: 'number-not-reserved',
  purpose: 'A field’s or symbol’s number is gone and not reserved, so a later edit may reuse it.',
};

export function findWarnings(after: Schema, alignment: Alignment): Warning[] {
  return alignment.types.flatMap((pair) => {
    if (pair.before.kind !== pair.after.kind || !('aliases' in pair.before && 'aliases' in pair.after)) return [];
    const type = pair.after;
    const members = membersOf(type);
    // A field that now holds another message took no number away from it.
    if (members.some(({ number }) => number === undefined) || shortName(type.name) !== shortName(pair.before.name)) {
      return [];
    }
    const numbers = new Set(members.map(({ number }) => number));
    const names = new Set([...members.map(({ name }) => name), ...(type.reserved?.names ?? [])]);

    return membersOf(pair.before).flatMap(({ name, number }) => {
      if (number === undefined || numbers.has(number)) return [];
      if (type.reserved?.numbers.some(([from, to]) => from <= number && number <= to)) return [];
      // Editions write a reserved name without quotes.
      const spelling = /^\s*edition\s*=/m.test(after.source.schema) ? name : `"${name}"`;
      const fix = `reserved ${number};${names.has(name) ? '' : ` reserved ${spelling};`}`;
      return {
        rule: numberNotReserved.id,
        path: type.kind === 'record' ? placeBeneath(pair, name).path : pair.path,
        message: `Number ${number} (${name}) is gone from ${shortName(type.name)} and not reserved, so a later edit may reuse it.`,
        fix,
      };
    });
  });
}

function membersOf(type: NamedType): readonly Pick<EnumSymbol, 'name' | 'number'>[] {
  return type.kind === 'record' ? type.fields : type.symbols;
}
