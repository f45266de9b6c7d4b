import type { EnumSymbol, EnumType } from '@/lib/domain/schema/model';
import type { BeforeAndAfter } from './alignment';
import { type Matching, matchUp } from './match-up';

/** A name that stays is the same symbol, even under a new number; a number that stays is a rename. */
export function matchSymbols({ before, after }: BeforeAndAfter<EnumType>): Matching<EnumSymbol, 'name' | 'number'> {
  return matchUp<EnumSymbol, 'name' | 'number'>({ before: before.symbols, after: after.symbols }, [
    { by: 'name', keys: ({ name }) => [name] },
    { by: 'number', keys: ({ number }) => [number] },
  ]);
}
