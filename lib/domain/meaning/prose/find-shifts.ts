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
