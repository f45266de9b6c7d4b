import type { EnumSymbol } from '@/lib/domain/schema/model';
import type { ChangeRule } from './change';
import { docDifference, listInWords, valueDifference } from './differences';
import type { Matching } from './match-up';

export const symbolRules: readonly ChangeRule<Matching<EnumSymbol, unknown>>[] = [
  {
    id: 'symbols-added',
    kind: 'symbols',
    purpose: 'An enum has new symbols.',
    check: ({ added }) =>
      added.length === 0 ? [] : [{ summary: `${inWords(added)} added`, before: '', after: namesOf(added).join(', ') }],
  },
  {
    id: 'symbols-removed',
    kind: 'symbols',
    purpose: 'An enum lost symbols.',
    check: ({ removed }) =>
      removed.length === 0
        ? []
        : [{ summary: `${inWords(removed)} removed`, before: namesOf(removed).join(', '), after: '' }],
  },
  {
    id: 'symbol-renamed',
    kind: 'symbols',
    purpose: 'An enum’s number has a new name.',
    check: ({ matched }) =>
      matched.flatMap(({ before, after }) =>
        valueDifference(`Symbol ${after.number}`, { before: before.name, after: after.name }),
      ),
  },
  {
    id: 'symbol-renumbered',
    kind: 'symbols',
    purpose: 'An enum’s symbol has a new number.',
    check: ({ matched }) =>
      matched.flatMap(({ before, after }) =>
        valueDifference(`Number of ${after.name}`, {
          before: before.number?.toString(),
          after: after.number?.toString(),
        }),
      ),
  },
  {
    id: 'symbol-doc-changed',
    kind: 'doc',
    purpose: 'A symbol’s comment has other words.',
    check: ({ matched }) =>
      matched.flatMap(({ before, after }) =>
        docDifference(`Doc of ${after.name}`, { before: before.doc, after: after.doc }),
      ),
  },
];

function namesOf(symbols: EnumSymbol[]): string[] {
  return symbols.map(({ name }) => name);
}

function inWords(symbols: EnumSymbol[]): string {
  return `${symbols.length === 1 ? 'Symbol' : 'Symbols'} ${listInWords(namesOf(symbols))}`;
}
