import { distance } from 'fastest-levenshtein';
import { wordSet } from '../lazy';
import { tokensOf } from '../tokens';
import { findMentions } from '../units/find-mentions';
import { lacking } from './kinship';
import { type Rewording, samePlace, type Shift } from './rewording';
import type { Term } from './terms';

const IRREGULAR_PARTICIPLES = wordSet(
  'sent paid made built sold bought left began begun written read seen shown taken won lost run held',
);
/** LOINC, GRCh38, base64. */
const STANDARD = /^(?![us]?(?:int|fixed)\d)(?:[A-Z]{2,}|[A-Za-z]+\d{2,})$/;
const ABOUT_A_MOMENT = /^when\b|\b(?:time|timestamp|date|instant|moment|offset|number of|count of)\b/i;
/** These name where a thing is written down, or stress a word, and not what a value is. */
const PLAIN_CAPITALS = wordSet(
  'must should may not note todo api sdk cli ui rfc iso id url uri http https ok or and faq jira readme',
);
/** With more words than this gone, it was rewritten, and which word took which one's place is a guess. */
const MOST_REPLACED = 3;
/** Letters by which a misspelling may differ. */
const SLIP = 2;
/** The word before one of these names a whole way of reading values: "Galactic frame", "Julian calendar". */
const FRAMEWORKS = wordSet(
  'frame coordinates datum projection epoch calendar scale zone timezone time encoding basis convention clock axis currency grid notation',
);

export function namesFramework({ text }: Term): boolean {
  const word = text.toLowerCase().split(' ').at(-1) ?? '';
  return word !== 'time' && FRAMEWORKS().has(word);
}

/**
 * A word that no table knows has given way to another. That is mostly a synonym, so it counts only where the word
 * carries the whole meaning: the event that a time marks, the thing counted, what a value is "per", a standard's name.
 */
export function replacedTerm(rewording: Rewording): Shift[] {
  const went = lacking(rewording.before, rewording.after).filter(
    ({ text }) => !rewording.renamedWords.has(text.toLowerCase()),
  );
  if (went.filter(({ isFigure }) => !isFigure).length > MOST_REPLACED) return [];
  const came = lacking(rewording.after, rewording.before).filter(({ key }) => !rewording.nameKeys.has(key));
  const isMoment = ABOUT_A_MOMENT.test(rewording.text.before);

  const roleOf = (term: Term, terms: Term[]): string | undefined => {
    const word = term.text.toLowerCase();
    if (term.isFigure || word.includes('_')) return undefined;
    const next = terms[terms.indexOf(term) + 1];
    const head = next?.follows === word.split(' ').at(-1) ? next?.text.toLowerCase().split(' ')[0] : undefined;
    const isNamed = /^[A-Z]/.test(term.text) && term !== terms[0];
    if (head !== undefined && FRAMEWORKS().has(head) && (head !== 'time' || isNamed)) return 'names another standard';
    if (term.follows === 'per') return 'measures per something else';
    if (term.follows === 'in' && /^[a-z]+s$/.test(term.text) && term === terms.at(-1) && terms.length <= 3)
      return 'gives another unit';
    if (STANDARD.test(term.text) && !PLAIN_CAPITALS().has(word) && term.follows !== ':')
      return 'names another standard';
    const isCounted = term.follows === 'of' && terms[terms.indexOf(term) - 1]?.key === 'number';
    if (isCounted && !rewording.nameKeys.has(term.key)) return 'counts something else';
    return isMoment && (/^[a-z]{3,}ed\b/.test(word) || IRREGULAR_PARTICIPLES().has(word))
      ? 'names another event'
      : undefined;
  };
  return went
    .flatMap((before) => {
      const says = roleOf(before, rewording.before);
      const after = came.find(
        (term) => roleOf(term, rewording.after) === says && samePlace(rewording, { before, after: term }) >= 0.5,
      );
      return says !== undefined && after ? [{ before: before.text, after: after.text, says }] : [];
    })
    .slice(0, 1);
}

/** "In bytes" for "in code units", or "per dose" for "per day": a known unit on one side, and another word on the other. */
export function unknownUnit(rewording: Rewording): Shift[] {
  const { text } = rewording;
  if (![text.before, text.after].every((each) => /\b(?:in|per) /i.test(each))) return [];
  for (const [known, other] of [
    ['before', 'after'],
    ['after', 'before'],
  ] as const) {
    const tokens = tokensOf(text[known]);
    const mentions = findMentions(tokens, []);
    if (mentions.length === 0 || findMentions(tokensOf(text[other]), []).length >= mentions.length) continue;
    for (const { start, end } of mentions) {
      const cue = tokens[start]?.lower === 'per' ? start : start - 1;
      const [lead, word] = [tokens[cue - 1]?.lower, tokens[cue]?.lower];
      if (word !== 'in' && word !== 'per') continue;
      const rival = new RegExp(String.raw`\b${word} (?!the |an? |this |which )[\w -]{1,30}(?=[.,;)]|$)`, 'i').exec(
        text[other],
      );
      if (!rival || tokensOf(text[other].slice(0, rival.index)).at(-1)?.lower !== lead) continue;
      const isNew = lacking(rewording[other], rewording[known]).some((term) => rival[0].includes(term.text));
      const words = tokens
        .slice(cue, end)
        .map((token) => token.text)
        .join(' ');
      if (isNew && distance(words, rival[0]) > SLIP)
        return [{ before: words, after: words, [other]: rival[0], says: 'gives another unit' }];
    }
  }
  return [];
}
