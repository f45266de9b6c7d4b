import type { BeforeAndAfter } from '@/lib/domain/diff/alignment';
import { MAX_TEXT } from './tokens';

const SENTENCE_END = /[.!?](?<!\b(?:e\.g|i\.e|incl|excl|approx|etc|vs|max|min)\.)(?:\s+|$)|\n\s*\n/i;

/** Of each text, the sentences that the other lacks. Layout, a first capital and a full stop make no difference. */
export function changedSentences(text: BeforeAndAfter<string>): BeforeAndAfter<string> {
  const [before, after] = [sentencesOf(text.before), sentencesOf(text.after)];
  const only = (own: Map<string, string>, other: Map<string, string>): string =>
    [...own]
      .flatMap(([key, sentence]) => (other.has(key) ? [] : sentence))
      .join('. ')
      .slice(0, MAX_TEXT);
  return { before: only(before, after), after: only(after, before) };
}

function sentencesOf(text: string): Map<string, string> {
  const sentences = new Map<string, string>();
  for (const part of text.split(SENTENCE_END)) {
    const sentence = part.replaceAll(/\s\s+|\n/g, ' ').trim();
    // "MB" is not "mB", so only a word's capital is dropped.
    const key = /^[A-Z][a-z]{2}/.test(sentence) ? sentence.charAt(0).toLowerCase() + sentence.slice(1) : sentence;
    if (sentence !== '') sentences.set(key, sentence);
  }
  return sentences;
}
