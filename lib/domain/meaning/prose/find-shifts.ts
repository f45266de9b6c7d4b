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
  /^(?:not?|never|non|without|unless|equal|past|counter|anti|reverse|half|url|per|or|including|strictly)$/;
const PIECE = /\w+|[^\w\s,.:;()'"`]/g;

/** Whether the old words are all still there, in their order, with only harmless ones put in. Most edits end here. */
export function onlyAddsDetail({ before, after }: BeforeAndAfter<string>): boolean {
  const old = before.match(PIECE) ?? [];
  let kept = 0;
  for (const piece of old.length === 0 ? [] : (after.match(PIECE) ?? [])) {
    if (piece === old[kept]) kept++;
    else if (TURNING_WORD.test(piece.toLowerCase()) || /^[\W\d]/.test(piece) || piece === 't') return false;
  }
  return kept === old.length && announcedChange({ text: { before, after } }).length === 0;
}
