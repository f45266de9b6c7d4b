import type { BeforeAndAfter } from '@/lib/domain/diff/alignment';
import { MAX_TEXT } from './tokens';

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
  const sentences = text
    .split(/(?<!\b(?:e\.g|i\.e|incl|excl|approx|etc|vs|max|min))[.!?](?:\s+|$)|\n\s*\n/i)
    .map((each) => each.replaceAll(/\s\s+|\n/g, ' ').trim());
  return new Map(
    sentences.filter(Boolean).map((each) => [each.replace(/^[A-Z](?=[a-z]{2})/, (first) => first.toLowerCase()), each]),
  );
}
