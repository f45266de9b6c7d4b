import type { Breakage, Counterexample, Pair, RegistryAnswer } from '@/lib/domain/formats/format';
import { breakagesOf, counterexampleOf, registryAnswerOf } from './answers';

/** Each is a whole record, so one for every break of a wide schema would take quadratic room. */
const MAX_COUNTEREXAMPLES = 100;
const MAX_RECORD_CHARACTERS = 200_000;

/** Both kinds of "compatible" for one reader and one writer, with their reasons. It is plain data. */
export interface PairExplanation {
  registry: RegistryAnswer;
  readable: boolean;
  breakages: (Breakage & { counterexample: Counterexample })[];
}

export function explainPair(pair: Pair): PairExplanation {
  let characters = 0;
  const breakages = breakagesOf(pair).map((breakage, index) => {
    const counterexample: Counterexample =
      index < MAX_COUNTEREXAMPLES && characters < MAX_RECORD_CHARACTERS
        ? counterexampleOf(pair, breakage)
        : { found: false, why: 'There are too many breaks to give each its own record.' };
    if (counterexample.found) characters += counterexample.record.length;
    return { ...breakage, counterexample };
  });
  return { registry: registryAnswerOf(pair), readable: breakages.length === 0, breakages };
}
