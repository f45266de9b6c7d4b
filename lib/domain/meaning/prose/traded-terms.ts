import type { BeforeAndAfter } from '@/lib/domain/diff/alignment';
import type { Contrast } from './contrasts';
import { neighbours, type Rewording, samePlace, type Shift, trades } from './rewording';
import { isDenying, type Term } from './terms';

const SAME_PLACE = 0.5;
/** A text of so few terms has one subject, so wherever a bound stands, it is that subject's. */
const SHORT_TEXT = 7;
/** Words across which order matters. */
const DIRECTED = /^(?:to|from|minus|over|by|per|than|\/|=|:|into|then)$/;

/** Gross for net, UTC for local time, the first for the last. */
export function contrastingTerm(rewording: Rewording): Shift[] {
  const contrasts = new Set(rewording.before.flatMap(({ senses }) => senses.map(({ contrast }) => contrast)));
  return [...contrasts].flatMap((contrast) => {
    const sideOf = (term: Term): number | undefined => sideIn(contrast, term);
    const trade = trades(rewording, sideOf).find((pair) => {
      if (areAlike(pair)) return false;
      const isGone = rewording.after.every((term) => sideOf(term) !== sideOf(pair.before));
      const isShort = Math.max(rewording.before.length, rewording.after.length) <= SHORT_TEXT;
      if (isGone && (contrast.isTechnical || (isShort && isLimit(contrast)))) return true;
      // A doc that comes to agree with the field's name was a slip, most often a copy of its neighbour's.
      const isCorrection = rewording.nameKeys.has(pair.after.key) && !rewording.nameKeys.has(pair.before.key);
      const isCancelled =
        contrast.topic === 'sense' &&
        tradesTruth(rewording) &&
        negationsIn(rewording.before) !== negationsIn(rewording.after);
      return !isCorrection && !isCancelled && !isMoved(rewording, pair) && samePlace(rewording, pair) >= SAME_PLACE;
    });
    return trade ? [shiftOf(trade, `gives another ${contrast.topic}`)] : [];
  });
}

export function differentFigure(rewording: Rewording): Shift[] {
  return trades(rewording, ({ key, isFigure }) => (isFigure ? key : undefined))
    .map((pair) => ({ pair, likeness: samePlace(rewording, pair) }))
    .filter(
      ({ pair, likeness }) =>
        likeness >= (hasUnit(pair.before) === hasUnit(pair.after) ? SAME_PLACE : 1) &&
        pair.before.negated === pair.after.negated,
    )
    .sort((a, b) => b.likeness - a.likeness)
    .slice(0, 1)
    .map(({ pair }) => shiftOf(pair, 'gives another figure'));
}

/** The same word in the same place, with "not" put in or taken out. */
export function negation(rewording: Rewording): Shift[] {
  const { before, after } = rewording;
  if (tradesTruth(rewording)) return [];
  // Two negations cancel, as in "absent unless", and in "it is unknown" for "nothing is known" one has only moved.
  if ((negationsIn(before) - negationsIn(after)) % 2 === 0 && !hasSameKeys(rewording)) return [];
  return trades(rewording, ({ key, negated }) => `${negated} ${key}`)
    .filter((pair) => {
      if (pair.before.key !== pair.after.key) return false;
      const isOnlyUse = [before, after].every(
        (terms) => terms.filter(({ key }) => key === pair.before.key).length === 1,
      );
      const standsAlone = neighbours(before, pair.before).length === 0 || neighbours(after, pair.after).length === 0;
      const denialsNear = (side: 'before' | 'after'): number =>
        negationsIn([pair[side], ...neighbours(rewording[side], pair[side], 2)]);
      // "Not energy." sets one thing apart from another, and denies nothing that was said.
      const likeness =
        standsAlone && !/^Not /.test(pair.before.negated ? pair.before.text : pair.after.text)
          ? SAME_PLACE
          : samePlace(rewording, pair);
      return (
        likeness >= (isOnlyUse && pair.before.key !== 'known' ? 0.3 : 0.65) &&
        denialsNear('before') !== denialsNear('after')
      );
    })
    .slice(0, 1)
    .map((pair) => shiftOf(pair, 'says the opposite'));
}

/** "Latitude, longitude" for "longitude, latitude", or "1 is high, 5 is low" for the reverse. */
export function exchangedTerms({ before, after }: Rewording): Shift[] {
  if (before.length !== after.length) return [];
  const [first, second, third] = before.flatMap((term, at) => {
    const other = after[at];
    return other && term.key !== other.key ? [{ before: term, after: other }] : [];
  });
  if (!first || !second || third || first.before.key !== second.after.key || first.after.key !== second.before.key)
    return [];
  const keepsFrame = first.before.follows === first.after.follows && second.before.follows === second.after.follows;
  const isRival = first.before.senses.some(({ contrast }) => sideIn(contrast, second.before) !== undefined);
  const between = before.slice(before.indexOf(first.before) + 1, before.indexOf(second.before));
  const isDirected = [second.before.follows, ...between.map(({ text }) => text)].some((word) => DIRECTED.test(word));
  const isList = /^(?:and|or)$/.test(second.before.follows);
  if (!keepsFrame || isList || !(isRival || isDirected || (first.before.isFigure && second.before.isFigure))) return [];
  const [a, b] = [first.before.text, second.before.text];
  return [{ before: `${a} … ${b}`, after: `${b} … ${a}`, says: 'has two terms the other way round' }];
}

/** "True if it is valid" and "false if it is not valid" agree. */
function isTruth({ text }: Term): boolean {
  return /^(?:true|false)$/i.test(text);
}

function tradesTruth({ before, after }: Rewording): boolean {
  const [was, is] = [before.find(isTruth), after.find(isTruth)];
  return was !== undefined && is !== undefined && was.key !== is.key;
}

function hasSameKeys({ before, after }: Rewording): boolean {
  return before.length === after.length && before.every(({ key }, at) => key === after[at]?.key);
}

function negationsIn(terms: readonly Term[]): number {
  return terms.filter((term) => !isTruth(term) && isDenying(term)).length;
}

function hasUnit({ text }: Term): boolean {
  return text.includes(' ');
}

function isLimit({ topic, sides }: Contrast): boolean {
  return /^(?:bound|scope)$/.test(topic) && sides.split('|').length === 2;
}

function sideIn(contrast: Contrast, { senses, negated }: Term): number | undefined {
  const sense = senses.find((each) => each.contrast === contrast);
  if (!sense || !negated) return sense?.side;
  return sense.isPolar ? 1 - sense.side : undefined;
}

/** Rivals in one contrast may be synonyms in another, or outright. */
function areAlike({ before, after }: BeforeAndAfter<Term>): boolean {
  if (before.negated !== after.negated) return false;
  const isShared = before.senses.some((sense) => after.senses.includes(sense) && !sense.contrast.isTechnical);
  return before.key === after.key || (isShared && before.senses.every(({ contrast }) => !contrast.isTechnical));
}

/** One of the two is still beside the other, so nothing took its place. */
function isMoved(rewording: Rewording, { before, after }: BeforeAndAfter<Term>): boolean {
  const stays = (terms: Term[], term: Term, other: Term): boolean =>
    neighbours(terms, term, 1).some(
      (each) =>
        (each.key === other.key || each.senses.some((sense) => other.senses.includes(sense))) &&
        each.negated === other.negated,
    );
  return stays(rewording.after, after, before) || stays(rewording.before, before, after);
}

function shiftOf({ before, after }: BeforeAndAfter<Term>, says: string): Shift {
  return { before: before.text, after: after.text, says };
}
