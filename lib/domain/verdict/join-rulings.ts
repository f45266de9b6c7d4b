import type { Ruling } from './ruling';
import { outcomeOf, type Reason, worstFirst } from './verdict';

export type JoinedRuling = Omit<Ruling, 'asks' | 'modeCheck'>;

/** One answer for a question that spans several subjects. */
export function joinRulings(rulings: readonly Ruling[], warnings: readonly Reason[] = []): JoinedRuling {
  const times = rulings.map(({ evidenceAt }) => evidenceAt);
  return {
    ...outcomeOf(
      rulings.flatMap(({ reasons }) => reasons),
      [...rulings.flatMap((ruling) => ruling.warnings), ...warnings],
    ),
    readers: worstFirst(rulings.flatMap(({ readers }) => readers)),
    evidenceAt: times.includes(null) ? null : (times.sort()[0] ?? null),
  };
}

/** Counts readers by their results. */
export function tally(readers: readonly Pick<Ruling, 'verdict'>[]): { blocking: number; unknown: number } {
  const count = (verdict: Ruling['verdict']) => readers.filter((reader) => reader.verdict === verdict).length;
  return { blocking: count('blocked'), unknown: count('unknown') };
}
