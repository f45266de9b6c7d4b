import type { BeforeAndAfter } from '@/lib/domain/diff/alignment';
import { wordSet } from '../lazy';
import { findShifts } from '../prose/find-shifts';
import { isAkin, isNarrowing } from '../prose/kinship';
import { rewordingOf } from '../prose/rewording';
import { type MeaningRule, NEW_FIELD } from '../rule';
import { wordsOfName } from '../tokens';
import { unitTable } from '../units/unit-table';
import { familyOf, type Value, type ValueEdit } from '../value';
import { describesTheSame, isOtherField, isRespelling } from './renames';

const SHORT_WORDS = wordSet(
  'id at on ts dt no nr num cnt qty amt val sum len idx pos key ref seq ver fee due age raw avg max tot lvl dur est',
);

export const nameSaysOtherwise: MeaningRule<ValueEdit> = {
  id: 'meaning/name-says-otherwise',
  purpose: 'A rename that carries old values over keeps their sense: not enabled to disabled, nor gross to net.',
  check(edit) {
    const { before, after, aligned } = edit;
    if (before.name === after.name || aligned?.matchedBy === 'likeness') return undefined;
    // A name that moves to another number is `number-reused`'s.
    if (isOtherField(edit)) return undefined;
    const names = { before: before.name, after: after.name };
    // A flag has one thing to say, so under an unrelated name it says another. By number, that is `number-reused`'s.
    const isOtherFlag =
      familyOf(after) === 'boolean' &&
      aligned?.matchedBy !== 'number' &&
      !isRespelling(names, isAkin) &&
      !describesTheSame({ before: before.doc, after: after.doc });
    const shift = shiftInName(names) ?? (isOtherFlag ? names : otherSuffix({ before, after }));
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

/** The words by which a new name says something else: a rival, a negation, or one that narrows it. */
export function shiftInName(names: BeforeAndAfter<string>): BeforeAndAfter<string> | undefined {
  const [then, now] = [wordsOfName(names.before), wordsOfName(names.after)];
  const spelledOut = (words: string[]): string => words.join(' ').replace(/\blocal$/, 'local time');
  const text = { before: spelledOut(then), after: spelledOut(now) };
  const [shorter, longer] = then.length < now.length ? [then, now] : [now, then];
  const extra = longer.filter((word) => !shorter.includes(word));
  const isNarrowed =
    longer.length - extra.length === shorter.length &&
    extra.some(
      (word) => (isNarrowing(word) && word !== longer.at(-1)) || /^(?:with|without|plus|excl|incl)$/.test(word),
    );
  return findShifts(rewordingOf(text))[0] ?? (isNarrowed ? text : undefined);
}

/** A number's name ends in another short symbol, which is most likely a unit that no table here knows. */
function otherSuffix({ before, after }: BeforeAndAfter<Value>): BeforeAndAfter<string> | undefined {
  const [then, now] = [wordsOfName(before.name), wordsOfName(after.name)];
  const [was = '', is = ''] = [then.pop(), now.pop()];
  if (then.length === 0 || then.join() !== now.join() || !/^(?:integer|float)$/.test(familyOf(after))) return undefined;
  const isKnown = (word: string): boolean => unitTable().spellings.has(word);
  const isSymbol = (word: string): boolean => word.length <= 3 && !SHORT_WORDS().has(word) && !/\d/.test(word);
  const areUnits = [was, is].every((word) => isKnown(word) || isSymbol(word)) && !(isKnown(was) && isKnown(is));
  return areUnits && !was.startsWith(is) && !is.startsWith(was) ? { before: was, after: is } : undefined;
}
