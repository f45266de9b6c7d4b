import { type MeaningRule, NEW_FIELD } from '../rule';
import { isInstant, timeTypeOf } from '../time-types';
import { wordsOfName } from '../tokens';
import { sampleEffect } from '../units/sample-effect';
import { mayNameUnit, statedUnits, tradedUnits } from '../units/stated-units';
import type { Unit } from '../units/unit';
import { identityOf, type UnitShift, unitShift } from '../units/unit-shift';
import { hasSameLabels, type ValueEdit } from '../value';

export const unitChanged: MeaningRule<ValueEdit> = {
  id: 'meaning/unit-changed',
  purpose:
    'A value keeps its unit, scale and currency, whether its name, doc, type, attributes or contract gives them.',
  check({ before, after, label, reworded, promisedUnit }) {
    if (hasSameLabels(before, after) && !mayNameUnit(reworded.after) && timeTypeOf(before) === timeTypeOf(after))
      return undefined;
    const stated = { before: statedUnits(before, promisedUnit), after: statedUnits(after) };
    const shift = unitShift(stated) ?? unitShift(tradedUnits(before.name, after.name, stated));
    if (!shift) return undefined;
    const [was, is] = [labelOf(shift, 'before'), labelOf(shift, 'after')];
    const stem = wordsOfName(after.name).filter((word) => !was.includes(word));
    const newName = before.name === after.name ? [...stem, ...wordsOfName(is)].join('_') : after.name;
    return {
      title: `${was} → ${is}`,
      essence: [
        identityOf(stated.before.filter((each) => each === shift.before || each.source !== 'contract')),
        identityOf(stated.after),
      ],
      evidence: { before: shift.before.text, after: shift.after.text },
      effect: sampleEffect(shift.pairs, { before: was, after: is }, isInstant(before)),
      question: `Does every reader of ${label} know which records hold ${was} and which hold ${is}?`,
      alternative:
        after.name === '' ? NEW_FIELD : `Keep ${before.name} as it is, and add a new field, such as ${newName}.`,
    };
  },
};

/** The whole of a rate, though only half of it changed: "metres per second". */
function labelOf(shift: UnitShift, side: 'before' | 'after'): string {
  const changed = shift.pairs.map((pair) => pair[side]);
  const stated = shift[side].units.filter(({ implied }) => !implied);
  const isRate = ({ dimension }: Unit): boolean => dimension.startsWith('per ');
  const over = changed.find((unit) => !isRate(unit)) ?? stated.find((unit) => !isRate(unit));
  const under = changed.find(isRate) ?? shift[side].declared.find(isRate);
  return [over?.label, under?.label].filter(Boolean).join(' ');
}
