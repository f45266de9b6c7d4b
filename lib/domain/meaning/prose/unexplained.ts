import type { BeforeAndAfter } from '@/lib/domain/diff/alignment';
import { wordsOfName } from '../tokens';
import type { ValueEdit } from '../value';
import { isAkin, isLight, isNarrowing, lacking } from './kinship';
import { namesFramework } from './replaced-term';
import type { Rewording, Shift } from './rewording';
import { stem } from './stem';
import { type Term, termsOf } from './terms';

/** With more characters than this a doc, and with more terms a sentence, explains more than it defines. */
const MAX_DOC = 180;
const MAX_DEFINITION = 8;
/** A sentence that gains more terms than this is being spelled out. */
const MAX_GROWTH = 3;
/** With more of its first terms than this replaced, a sentence was built anew. */
const MAX_NEW_OPENING = 2;
/** More characters than this put into a sentence are detail, not a qualifier. */
const MAX_QUALIFIER = 30;
/** A sentence on who uses a value, or on its standing, says nothing of what it holds. */
const REMARK =
  /^\W*(?:(?:only )?used? |useful|owned|maintained|shown|displayed|needed|lets|allows|helps|note|see |do not|reserved)|\b(?:deprecated|unused|unimplemented|superseded|experimental|no effect|no longer used|not (?:yet )?(?:supported|implemented|used))\b/i;
const TRAILING_REMARK = /[,;(] ?(?:which is |and is |mainly |only )?(?:used|useful|shown|so that|suitable|needed)\b.*/i;
/** A record's doc mostly describes. These say when there is one, which is its meaning. */
const OCCASION = /^\W*(?:emitted|sent|published|raised|fired|written|one|each)\b/i;
const SPELLED_OUT = /^(?:bound|basis|order)$/;
const FIRST_WORD = /^\W*(?:(?:the|an?) )?(\w*)/i;
const COUNTING =
  /^\W*(?:(?:the|total|a) )*(?:number|count|sum|total|share|percentage) of\b|^how many|\bcount\b|^\w+(?<![su])s\b(?! (?:the|an?|whether|if)\b)|^(?:\w+ )?(?:bytes|people)\b/i;

/** The terms of a short doc's opening sentence in each version. */
type Definitions = BeforeAndAfter<Term[]>;

/**
 * In a short definition the burden of proof is turned round. Where a word takes another's place, and is no spelling,
 * synonym or short form of it, nor the field's name, nor mere framing, the doc is taken to define something else.
 */
export function unexplainedChange(rewording: Rewording, edit: ValueEdit): Shift[] {
  if (!isShortDoc(edit)) return [];
  const definitionOf = (side: 'before' | 'after'): Term[] => {
    const [sentence = ''] = rewording.text[side].split(/[.!?] /);
    const isDefining =
      opens(edit[side].doc, edit.reworded[side]) &&
      !REMARK.test(sentence) &&
      (edit[side].type.kind !== 'record' || OCCASION.test(sentence));
    if (!isDefining) return [];
    const defining = sentence.replace(TRAILING_REMARK, '');
    return defining === rewording.text[side] ? rewording[side] : termsOf(defining);
  };
  const definitions = { before: definitionOf('before'), after: definitionOf('after') };
  const [was, is] = [definitions.before.length, definitions.after.length];
  if (Math.min(was, is) === 0 || Math.max(was, is) > MAX_DEFINITION || is > was + MAX_GROWTH) return [];
  const shift = tradeIn(definitions, rewording) ?? extentIn(definitions, rewording);
  return shift ? [shift] : [];
}

/** Whether words that were only put in could still change what is counted. */
export function mayChangeExtent(edit: ValueEdit): boolean {
  const { before, after } = edit.reworded;
  return (
    before !== '' &&
    isShortDoc(edit) &&
    after.length - before.length <= MAX_QUALIFIER &&
    (COUNTING.test(before) || /\b(?:plus|minus|only|and|or)\b/i.test(after))
  );
}

function isShortDoc({ before, after }: ValueEdit): boolean {
  return before.doc.length <= MAX_DOC && after.doc.length <= 2 * MAX_DOC;
}

function opens(doc: string, reworded: string): boolean {
  const start = (text: string): string =>
    text.replace(/^\W*(?:(?:required|optional|output only|immutable)\W+)*/i, '').replaceAll(/\W/g, '');
  return start(doc).startsWith(start(reworded).slice(0, 12));
}

function tradeIn(definitions: Definitions, rewording: Rewording): Shift | undefined {
  const gap = gapBetween(definitions, rewording);
  if (!gap) return undefined;
  const unexplained = (own: 'before' | 'after', other: 'before' | 'after'): Term[] =>
    lacking(definitions[own], rewording[other]).filter((term) => {
      // A doc may come to use the field's name, or open with a plainer word for it, but not leave it for another.
      const mayBeName = own === 'after' || term === definitions.before[0] || gap.after.length > 1;
      if (mayBeName && rewording.nameTerms.some((each) => isAkin(term, each))) return false;
      return !isExcused(term, definitions[own], rewording.text[other], rewording);
    });
  const [went, came] = [unexplained('before', 'after'), unexplained('after', 'before')];
  if (went.length === 0 || came.length === 0) return undefined;
  const words = (terms: Term[]): string => terms.map(({ text }) => text).join(' ');
  return { before: words(went), after: words(came), says: 'defines it in words that are no synonyms of the old' };
}

/**
 * The terms between the opening and the ending that both versions share. Whoever changes a meaning edits the words
 * that carry it, and whoever paraphrases builds the sentence anew: that has no gap.
 */
function gapBetween({ before, after }: Definitions, { text }: Rewording): Definitions | undefined {
  const isSame = (a?: Term, b?: Term): boolean => a !== undefined && a.stem === b?.stem;
  let [start, end] = [0, 0];
  while (isSame(before[start], after[start])) start++;
  const rest = Math.min(before.length, after.length) - start;
  while (end < rest && isSame(before.at(-1 - end), after.at(-1 - end))) end++;
  const gap = { before: before.slice(start, before.length - end), after: after.slice(start, after.length - end) };
  const isNarrow = Math.max(gap.before.length, gap.after.length) <= MAX_NEW_OPENING;
  // A unit is no term, but may be the opening.
  const opensAlike = FIRST_WORD.exec(text.before)?.[1] === FIRST_WORD.exec(text.after)?.[1];
  return start > 0 || opensAlike || (end > 0 && isNarrow) ? gap : undefined;
}

function isExcused(term: Term, terms: Term[], otherText: string, rewording: Rewording): boolean {
  const word = term.text.toLowerCase();
  // Products and teams are renamed far more often than they are exchanged. `replacedTerm` weighs standards.
  const isProperName = /^[A-Z]/.test(term.text) && term !== terms[0] && !terms.some(namesFramework);
  if (term.follows === 'per') return false;
  // Terms of art get spelled out in plain words, and `contrastingTerm` knows their opposites.
  if (term.senses.some(({ contrast }) => contrast.isTechnical && SPELLED_OUT.test(contrast.topic))) return true;
  if (term.isFigure || isProperName || isLight(term) || rewording.renamedWords.has(word)) return true;
  if (rewording.nameTerms.some((each) => isAkin(term, each))) return true;
  const otherWords = wordsOfName(otherText);
  if (otherWords.some((each) => stem(each) === term.stem)) return true;
  const initialsOf = (words: string[]): string => words.map((each) => each.charAt(0).toLowerCase()).join('');
  if (/^[A-Z]{2,6}$/.test(term.text)) return initialsOf(otherWords).includes(word.slice(0, 2));
  const [at, initials] = [terms.indexOf(term), initialsOf(terms.map(({ text }) => text))];
  return (otherText.match(/\b[A-Z]{2,6}(?=s?\b)/g) ?? []).some((acronym) => {
    const start = initials.indexOf(acronym.slice(0, 2).toLowerCase());
    return start >= 0 && at >= start && at < start + acronym.length;
  });
}

/** "Number of users" for "number of paying users", or "rent" for "rent plus utilities". */
function extentIn(definitions: Definitions, rewording: Rewording): Shift | undefined {
  for (const [own, other] of [
    ['after', 'before'],
    ['before', 'after'],
  ] as const) {
    if (lacking(definitions[other], rewording[own]).some((term) => !isLight(term) && term.senses.length === 0))
      continue;
    const terms = definitions[own];
    const extra = lacking(terms, [...rewording[other], ...rewording.nameTerms]);
    const isKept = (term?: Term): boolean => term !== undefined && !extra.includes(term) && !isLight(term);
    const isOnlyJoin =
      extra.length <= 2 && terms.length - definitions[other].length <= 2 && !/[,;(]/.test(rewording.text[own]);
    const term = extra.find((each) => {
      const [previous, next] = [-1, 1].map((step) => terms[terms.indexOf(each) + step]);
      const word = each.text.toLowerCase();
      if (word === 'plus' || word === 'minus') return isKept(previous) && next !== undefined && extra.includes(next);
      if (word === 'only') return next === undefined && own === 'after' && isKept(previous);
      if (isNarrowing(word)) return COUNTING.test(rewording.text[other]) && isKept(next) && next?.follows === word;
      const joins =
        each.follows === 'and' ||
        (each.follows === 'or' && /:|\b(?:means|if|when|that|who)\b/.test(rewording.text[own]));
      const isJoined =
        (joins && previous !== undefined && !extra.includes(previous)) || (next?.follows === 'and' && isKept(next));
      return isJoined && isOnlyJoin && !each.isFigure && (!isLight(each) || next !== undefined);
    });
    if (term) return { ...rewording.text, says: `takes in more or less than it did (“${term.text}”)` };
  }
  return undefined;
}
