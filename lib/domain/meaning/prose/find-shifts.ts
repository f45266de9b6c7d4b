import { redefinition } from './definitions';
import { announcedChange, datePattern, intervalBrackets, namedZone } from './notations';
import type { Rewording, Shift } from './rewording';
import { contrastingTerm, differentFigure, exchangedTerms, negation } from './traded-terms';

const DETECTORS = [
  intervalBrackets,
  datePattern,
  namedZone,
  contrastingTerm,
  exchangedTerms,
  negation,
  differentFigure,
  redefinition,
  announcedChange,
];

/** The ways in which a text now says something else, the plainest first. Spelling, layout and added detail give none. */
export function findShifts(rewording: Rewording): Shift[] {
  const shifts = DETECTORS.flatMap((detect) => detect(rewording));
  return isDoubleNegative(shifts) ? [] : shifts;
}

/** "True if it is valid" and "false if it is not valid" agree. */
function isDoubleNegative(shifts: readonly Shift[]): boolean {
  const flips = shifts.filter(({ says }) => /opposite|sense/.test(says));
  const isTruth = ({ before }: Shift): boolean => /^(?:true|false)$/i.test(before);
  return flips.length === shifts.length && flips.some(isTruth) && !flips.every(isTruth);
}
