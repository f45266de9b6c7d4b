import { lazy } from '../lazy';
import { openingsOf } from '../tokens';
import { type Contrast, contrasts } from './contrasts';
import { stem } from './stem';
import { NEGATIVES, SYNONYMS } from './synonyms';

/** One side of a contrast. */
export interface Sense {
  contrast: Contrast;
  side: number;
  /** It has one opposite, which its negation means. */
  isPolar: boolean;
}

export interface Entry {
  /** Equal for synonyms. */
  key: string;
  senses: Sense[];
  negative?: true;
}

/** By stems joined with spaces. */
export const lexicon = lazy(() => {
  const entries = new Map<string, Entry>();
  const enter = (phrase: string, key: string): Entry => {
    const stems = stemsOf(phrase);
    const entry = entries.get(stems) ?? { key, senses: [] };
    entries.set(stems, entry);
    return entry;
  };
  const keyOf = (phrase = ''): string => entries.get(stemsOf(phrase))?.key ?? stemsOf(phrase);

  for (const phrases of SYNONYMS.trim().split(/[;\n]/).map(listOf)) {
    for (const phrase of phrases) enter(phrase, keyOf(phrases[0]));
  }
  for (const [phrases = '', opposite] of NEGATIVES.trim()
    .split(/[;\n]/)
    .map((row) => row.split(' = '))) {
    for (const phrase of listOf(phrases)) enter(phrase, keyOf(opposite)).negative = true;
  }
  for (const contrast of contrasts()) {
    const sides = contrast.sides.split('|').map(listOf);
    for (const [side, phrases] of sides.entries()) {
      const sense = { contrast, side, isPolar: sides.length === 2 };
      for (const phrase of phrases) {
        const { senses } = enter(phrase, stemsOf(phrase));
        if (!senses.includes(sense)) senses.push(sense);
      }
    }
  }
  return { entries, openings: openingsOf(entries.keys()) };
});

function listOf(phrases: string): string[] {
  return phrases.trim().split(/,\s+/);
}

function stemsOf(phrase: string): string {
  return phrase.split(' ').map(stem).join(' ');
}
