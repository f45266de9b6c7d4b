import { wordSet } from '../lazy';
import { type Token, tokensOf } from '../tokens';
import { findMentions } from '../units/find-mentions';
import { type Entry, lexicon, type Sense } from './lexicon';
import { stem } from './stem';
import { STOP_WORDS } from './synonyms';

/** A word, phrase or figure that carries meaning. */
export interface Term {
  /** Equal for two spellings, forms or synonyms. */
  key: string;
  /** Of its own last word. */
  stem: string;
  /** As it was written. */
  text: string;
  negated: boolean;
  senses: readonly Sense[];
  isFigure: boolean;
  /** Counts sentences and clauses from 0. */
  clause: number;
  /** The word or sign before it and its article, such as "from". */
  follows: string;
}

const STOP = wordSet(STOP_WORDS);
const ARTICLES = wordSet('the a an');
const NEGATORS = wordSet('not no never non without neither nor unless cannot lacks lacking nothing nobody');
const NUMBER_WORDS = 'zero one two three four five six seven eight nine ten eleven twelve'.split(' ');
/** A figure after one of these points somewhere, and measures nothing. */
const CITES = wordSet(
  'rfc section chapter version v issue pr ticket page figure table step release draft copyright kip id',
);

/** Units are left out, since another rule weighs them, and a quantity becomes one figure: "1 minute" is "60 s". */
export function termsOf(text: string): Term[] {
  const tokens = tokensOf(text);
  const stems = tokens.map(({ lower }) => stem(lower));
  const mentions = new Map(findMentions(tokens, []).map((mention) => [mention.start, mention]));
  const terms: Term[] = [];
  let clause = 0;
  let negator = '';
  let at = 0;
  let follows = '';
  const add = (
    end: number,
    { key, senses = [], negated = false, isFigure = false }: Pick<Term, 'key'> & Partial<Term>,
  ): void => {
    let words = negator;
    for (const token of tokens.slice(at, end)) words = words === '' ? token.text : `${words} ${token.text}`;
    terms.push({
      key,
      senses,
      isFigure,
      stem: stems[end - 1] ?? '',
      text: words,
      negated: (negator !== '') !== negated,
      clause,
      follows,
    });
    negator = '';
    at = end - 1;
  };

  for (; at < tokens.length; at++) {
    const token = tokens[at];
    if (!token) break;
    follows = tokens[ARTICLES().has(tokens[at - 1]?.lower ?? '') ? at - 2 : at - 1]?.lower ?? '';
    // "Memory used" is a quantity, and "is used" only framing.
    if (token.lower === 'used' && /^(?:is|are|be|was|were|not|only|[.,]|)$/.test(follows)) continue;
    const phrase = phraseAt(stems, at);
    const mention = mentions.get(at);
    const figure = figureOf(token, tokens[at + 1]);

    if (mention && mention.end - at >= (phrase?.length ?? 0) && !phrase?.entry.senses.length) {
      at = mention.end - 1;
      negator = '';
    } else if (
      phrase &&
      (phrase.length > 1 || (!STOP().has(token.lower) && !NEGATORS().has(token.lower) && figure === undefined))
    ) {
      const { key, senses, negative = false } = phrase.entry;
      add(at + phrase.length, { key, senses, negated: negative });
    } else if (figure !== undefined) {
      const quantity = mentions.get(at + 1);
      const size = quantity?.units.reduce((product, unit) => product * (unit.size ?? 1), 1) ?? 1;
      // The lexicon knows 1970 as the epoch.
      const key =
        (token.text.length === 4 && token.number && phrase?.entry.key) ||
        String(Number((figure * size).toPrecision(15)));
      if (!CITES().has(follows))
        add(quantity?.end ?? at + 1, { key, isFigure: true, senses: phrase?.entry.senses ?? [] });
    } else if (NEGATORS().has(token.lower)) {
      const isIdiom =
        (follows === 'or' && token.lower === 'not') || /^(?:only|just)$/.test(tokens[at + 1]?.lower ?? '');
      if (!isIdiom) negator = negator === '' || token.lower === 'nor' ? token.text : '';
      if (tokens[at + 1]?.lower === 'longer') at++;
    } else if (/^[.;!?]$/.test(token.text)) {
      clause++;
      negator = '';
    } else if (/\p{L}/u.test(token.text) && !STOP().has(token.lower)) {
      const base = /^(?:un(?!i[^nd]|der|til)|non)(\p{L}{3,})$/u.exec(token.lower)?.[1];
      const { key = stem(base ?? token.lower), senses = [] } = lexicon().entries.get(stem(base ?? '')) ?? {};
      add(at + 1, { key, senses, negated: base !== undefined });
    }
  }
  return terms;
}

/** Negated, or a word such as "disabled" or "excluding" that needs no "not". */
export function isDenying({ negated, senses }: Term): boolean {
  return negated !== senses.some(({ contrast, side }) => side === 1 && /^(?:sense|scope)$/.test(contrast.topic));
}

/** The longest phrase, with the senses that its shorter openings have in other contrasts. */
function phraseAt(stems: readonly string[], start: number): { entry: Entry; length: number } | undefined {
  const { entries, openings } = lexicon();
  let found: { entry: Entry; length: number } | undefined;
  let phrase = stems[start] ?? '';
  for (let length = 1; start + length <= stems.length; length++) {
    const entry = entries.get(phrase);
    if (entry) found = { entry: found ? inheriting(entry, found.entry) : entry, length };
    if (!openings.has(phrase)) break;
    phrase = `${phrase} ${stems[start + length]}`;
  }
  return found;
}

function inheriting(entry: Entry, opening: Entry): Entry {
  const inherited = opening.senses.filter(
    ({ isPolar, contrast }) => isPolar && entry.senses.every((sense) => sense.contrast !== contrast),
  );
  return { ...entry, senses: [...entry.senses, ...inherited] };
}

function figureOf({ number, lower }: Token, next: Token | undefined): number | undefined {
  if (number !== undefined) return number;
  const spelled = NUMBER_WORDS.indexOf(lower);
  return spelled < 0 || (spelled === 1 && /^(?:of|or|that|[.,])$/.test(next?.lower ?? '.')) ? undefined : spelled;
}
