import { wordSet } from '../lazy';
import { isAkin } from './definitions';
import { type Rewording, samePlace, type Shift } from './rewording';
import type { Term } from './terms';

const IRREGULAR_PARTICIPLES = wordSet(
  'sent paid made built sold bought left began begun written read seen shown taken won lost run held',
);
const ABOUT_A_MOMENT = /\b(?:time|timestamp|date|when|instant|moment|offset|number of|count of)\b/i;
/** With more words than this gone, it was rewritten, and which word took which one's place is a guess. */
const MOST_REPLACED = 3;

/**
 * A word that no table knows has given way to another. That is mostly a synonym, so it counts only where the word
 * carries the whole meaning: the event that a time marks, the thing that is counted, and what a value is "per".
 */
export function replacedTerm(rewording: Rewording): Shift[] {
  const lacking = (own: Term[], other: Term[]): Term[] =>
    own.filter((term) => !term.isFigure && !other.some((each) => isAkin(term, each)));
  const went = lacking(rewording.before, rewording.after);
  if (went.length > MOST_REPLACED) return [];
  const came = lacking(rewording.after, rewording.before).filter(({ key }) => !rewording.nameKeys.has(key));
  const isMoment = ABOUT_A_MOMENT.test(rewording.text.before);

  const roleOf = (term: Term, terms: Term[]): string | undefined => {
    if (term.follows === 'per') return 'measures per something else';
    if (term.follows === 'of' && terms[terms.indexOf(term) - 1]?.key === 'number') return 'counts something else';
    const word = term.text.toLowerCase();
    return isMoment && (/^[a-z]{3,}ed\b/.test(word) || IRREGULAR_PARTICIPLES().has(word))
      ? 'names another event'
      : undefined;
  };
  return went
    .flatMap((before) => {
      const says = roleOf(before, rewording.before);
      const after = came.find(
        (term) => roleOf(term, rewording.after) === says && samePlace(rewording, { before, after: term }) >= 0.6,
      );
      return says !== undefined && after ? [{ before: before.text, after: after.text, says }] : [];
    })
    .slice(0, 1);
}
