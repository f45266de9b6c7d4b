import type { BeforeAndAfter } from '@/lib/domain/diff/alignment';
import { redefinition } from './definitions';
import { announcedChange, axisOrder, datePattern, intervalBrackets, namedZone } from './notations';
import { replacedTerm, unknownUnit } from './replaced-term';
import type { Rewording, Shift } from './rewording';
import { contrastingTerm, differentFigure, exchangedTerms, negation } from './traded-terms';

const DETECTORS = [
  intervalBrackets,
  datePattern,
  namedZone,
  axisOrder,
  contrastingTerm,
  exchangedTerms,
  negation,
  differentFigure,
  redefinition,
  replacedTerm,
  unknownUnit,
  announcedChange,
];

/** The ways in which a text now says something else, the plainest first. Spelling, layout and added detail give none. */
export function findShifts(rewording: Rewording): Shift[] {
  return DETECTORS.flatMap((detect) => detect(rewording));
}

/** Put into a sentence, these can turn it round or move its bound. */
const TURNING_WORD =
  /^(?:not?|t|never|non|without|unless|past|counter|anti|reverse|half|url|or|and|including|strictly|modified|[-=[\]\d].*)$/;
const PIECE = /\b(?!(?:an?|the)\b)\w+|[^\w\s,.:;()'"`]/g;
/** A word this far past the last old one bears on none of them. */
const REACH = 2;

/** Whether the old words are all still there, in their order, with only harmless ones put in. Most edits end here. */
export function onlyAddsDetail(text: BeforeAndAfter<string>): boolean {
  const old = text.before.toLowerCase().match(PIECE) ?? [];
  let [kept, beyond] = [0, 0];
  for (const piece of old.length === 0 ? [] : (text.after.toLowerCase().match(PIECE) ?? [])) {
    if (piece === old[kept]) kept++;
    else if (kept === old.length && ++beyond > REACH) break;
    else if (TURNING_WORD.test(piece)) return false;
  }
  return kept === old.length && announcedChange({ text }).length === 0;
}
