import { keysOf, newDefinition } from '../prose/definitions';
import { findShifts, onlyAddsDetail } from '../prose/find-shifts';
import { rewordingOf } from '../prose/rewording';
import { mayChangeExtent, unexplainedChange } from '../prose/unexplained';
import { type MeaningRule, NEW_FIELD } from '../rule';
import type { ValueEdit } from '../value';
import { isOtherField } from './renames';

export const docSaysOtherwise: MeaningRule<ValueEdit> = {
  id: 'meaning/doc-says-otherwise',
  purpose:
    'A doc keeps its bounds, figures, origin, time zone, encoding and sense, and what it says null, a sentinel or a symbol means.',
  check(edit) {
    const { before, after, label, reworded, isDefinition, renamedWords } = edit;
    if (before.doc === '' || reworded.after === '' || isOtherField(edit)) return undefined;
    const isOnlyLonger = onlyAddsDetail(reworded);
    if (isOnlyLonger && !mayChangeExtent(edit)) return undefined;
    const rewording = rewordingOf(reworded, before.name === after.name ? after.name : '', renamedWords?.());
    const shifts = isOnlyLonger ? [] : findShifts(rewording);
    if (isDefinition && !isOnlyLonger && shifts.length === 0) shifts.push(...newDefinition(rewording));
    if (shifts.length === 0) shifts.push(...unexplainedChange(rewording, edit));
    const [shift] = shifts;
    if (!shift) return undefined;
    const essenceOf = (side: 'before' | 'after'): string =>
      JSON.stringify([shifts.map((each) => each[side].toLowerCase()), keysOf(rewording[side])]);
    return {
      title: shift.before === '' ? shorten(shift.after) : `${shorten(shift.before)} → ${shorten(shift.after)}`,
      essence: [essenceOf('before'), essenceOf('after')],
      evidence: { before: before.doc, after: after.doc },
      effect:
        `The doc now ${shift.says}. A value written as “${rewording.text.before || before.doc}” ` +
        `will be read as “${rewording.text.after}”.`,
      question: `Does ${label} now hold something else, or was the old doc wrong? Did any reader rely on it?`,
      alternative: NEW_FIELD,
    };
  },
};

function shorten(words: string): string {
  return words.length <= 48 ? words : `${words.slice(0, 47).trimEnd()}…`;
}
