import { memberOf } from '../members';
import { findShifts } from '../prose/find-shifts';
import { rewordingOf } from '../prose/rewording';
import { type MeaningRule, NEW_FIELD } from '../rule';
import { wordsOfName } from '../tokens';
import type { ValueEdit } from '../value';

export const nameSaysOtherwise: MeaningRule<ValueEdit> = {
  id: 'meaning/name-says-otherwise',
  purpose: 'A rename that carries old values over keeps their sense: not enabled to disabled, nor gross to net.',
  check({ before, after, aligned }) {
    if (before.name === after.name || aligned?.matchedBy === 'likeness') return undefined;
    // A name that moves to another number is `number-reused`'s.
    if (aligned?.matchedBy === 'number' && memberOf(aligned.owner.after, before.name)) return undefined;
    const spelledOut = (name: string): string =>
      wordsOfName(name)
        .join(' ')
        .replace(/\blocal$/, 'local time');
    const [shift] = findShifts(rewordingOf({ before: spelledOut(before.name), after: spelledOut(after.name) }));
    if (!shift) return undefined;
    return {
      title: `${before.name} → ${after.name}`,
      essence: [before.name, after.name],
      evidence: { before: before.name, after: after.name },
      effect: `Old values are carried over as they are: one written as “${shift.before}” will be read as “${shift.after}”.`,
      question: `Is every value ever written as ${before.name} also right as ${after.name}?`,
      alternative: NEW_FIELD,
    };
  },
};
