import type { BeforeAndAfter } from '@/lib/domain/diff/alignment';
import { wordsOfName } from '../tokens';
import type { ValueEdit } from '../value';
import { isAkin, isLight, isNarrowing, lacking } from './kinship';
import type { Rewording, Shift } from './rewording';
import { stem } from './stem';
import { type Term, termsOf } from './terms';

/** With more characters than this a doc, and with more terms a sentence, explains more than it defines. */
const MAX_DOC = 180;
const MAX_DEFINITION = 8;
/** A sentence that gains more terms than this is being spelled out. */
const MAX_GROWTH = 3;
/** A sentence on who uses a value, or on its standing, says nothing of what it holds. */
const REMARK =
  /^\W*(?:(?:only )?used? |useful|owned|maintained|shown|displayed|needed|lets|allows|helps|note|see |do not|reserved)|\b(?:deprecated|unused|unimplemented|superseded|experimental|no effect|no longer used|not (?:yet )?(?:supported|implemented|used))\b/i;
const TRAILING_REMARK = /[,;(] ?(?:which is |and is |mainly |only )?(?:used|useful|shown|so that|suitable|needed)\b.*/i;
/** A record's doc mostly describes. These say when there is one, which is its meaning. */
const OCCASION = /^\W*(?:emitted|sent|published|raised|fired|written|one|each)\b/i;
const DATING = /^\W*(?:the )?(?:\w+ )?(?:when|time|timestamp|date|day|moment|instant)\b/i;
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
  return before !== '' && isShortDoc(edit) && (COUNTING.test(before) || /\b(?:plus|minus|ever|only)\b/i.test(after));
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
  const lost = lacking(definitions.before, rewording.after);
  const gained = lacking(definitions.after, rewording.before);
  const went = lost.filter((term) => !isExcused(term, definitions.before, rewording.text.after, rewording));
  const came = gained.filter((term) => !isExcused(term, definitions.after, rewording.text.before, rewording));
  const sharesPlace = (before: Term, after: Term): boolean => {
    const [then, now] = [placeOf(before, definitions.before, lost), placeOf(after, definitions.after, gained)];
    return then.some((term, side) => {
      const other = now[side];
      return term && other ? isAkin(term, other) : term === other;
    });
  };
  // The event that a time marks is all of its meaning, however the sentence is built.
  const isOtherEvent =
    went.length > 1 && came.length > 0 && Object.values(rewording.text).every((text) => DATING.test(text));
  if (!isOtherEvent && !went.some((before) => came.some((after) => sharesPlace(before, after)))) return undefined;
  const words = (terms: Term[]): string => terms.map(({ text }) => text).join(' ');
  return { before: words(went), after: words(came), says: 'defines it in words that are no synonyms of the old' };
}

/** The nearest terms on its left and right that both versions have. */
function placeOf(term: Term, terms: Term[], changed: Term[]): (Term | undefined)[] {
  const isKept = (each: Term): boolean => !changed.includes(each);
  const at = terms.indexOf(term);
  return [terms.slice(0, at).findLast(isKept), terms.slice(at).find(isKept)];
}

function isExcused(term: Term, terms: Term[], otherText: string, rewording: Rewording): boolean {
  const word = term.text.toLowerCase();
  // Products and teams are renamed far more often than they are exchanged. `replacedTerm` weighs standards.
  const isProperName = /^[A-Z]/.test(term.text) && !rewording.text.before.startsWith(term.text) && term !== terms[0];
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
    const term = extra.find((each) => {
      const [previous, next] = [-1, 1].map((step) => terms[terms.indexOf(each) + step]);
      const word = each.text.toLowerCase();
      if (word === 'plus' || word === 'minus') return isKept(previous) && next !== undefined && extra.includes(next);
      if (word === 'only') return next === undefined && own === 'after' && isKept(previous);
      if (!COUNTING.test(rewording.text[other])) return false;
      if (isNarrowing(word)) return isKept(next) && next?.follows === word;
      const isJoined = (each.follows === 'and' && isKept(previous)) || (next?.follows === 'and' && isKept(next));
      return isJoined && !isLight(each) && extra.length <= 2;
    });
    if (term) return { ...rewording.text, says: `takes in more or less than it did (“${term.text}”)` };
  }
  return undefined;
}
