import type { Breakage, Counterexample, Pair, RegistryAnswer } from '@/lib/domain/formats/format';
import { breakagesOf, counterexampleOf, registryAnswerOf } from './answers';

/** Each is a whole record, so one for every break would take quadratic room. */
const MAX_COUNTEREXAMPLES = 50;

/** Both kinds of "compatible" for one reader and one writer, with their reasons. It is plain data. */
export interface PairExplanation {
  registry: RegistryAnswer;
  readable: boolean;
  breakages: (Breakage & { counterexample: Counterexample })[];
}

export function explainPair(pair: Pair): PairExplanation {
  const breakages = breakagesOf(pair).map((breakage, index) => ({
    ...breakage,
    counterexample:
      index < MAX_COUNTEREXAMPLES
        ? counterexampleOf(pair, breakage)
        : { found: false as const, why: `Only the first ${MAX_COUNTEREXAMPLES} breaks get one.` },
  }));
  return { registry: registryAnswerOf(pair), readable: breakages.length === 0, breakages };
}
