import type { MeaningRule } from '../rule';
import { timeTypeOf } from '../time-types';
import { wordsOfName } from '../tokens';
import { mayNameUnit, statedUnits } from '../units/stated-units';
import type { Unit } from '../units/unit';
import { identityOf, type UnitShift, unitShift } from '../units/unit-shift';
import { hasSameLabels, type ValueEdit } from '../value';

const SAMPLE = 1250;

export const unitChanged: MeaningRule<ValueEdit> = {
  id: 'meaning/unit-changed',
  purpose:
    'A value keeps its unit, scale and currency, whether its name, doc, type, attributes or contract gives them.',
  check({ before, after, label, reworded, promisedUnit }) {
    const hasSameType = timeTypeOf(before) === timeTypeOf(after);
    if (hasSameType && hasSameLabels(before, after) && !mayNameUnit(reworded.after)) return undefined;
    const stated = { before: statedUnits(before, promisedUnit), after: statedUnits(after) };
    const shift = unitShift(stated);
    if (!shift) return undefined;
    const [was, is] = [labelOf(shift, 'before'), labelOf(shift, 'after')];
    const suggestedName = [...wordsOfName(after.name).filter((word) => !was.includes(word)), ...wordsOfName(is)];
    return {
      title: `${was} → ${is}`,
      essence: [
        identityOf(stated.before.filter((each) => each === shift.before || each.source !== 'contract')),
        identityOf(stated.after),
      ],
      evidence: { before: shift.before.text, after: shift.after.text },
      effect: effectOf(shift, was, is),
      question: `Does every reader of ${label} know which records hold ${was} and which hold ${is}?`,
      alternative: `Keep ${label} as it is, and add a new field, such as ${suggestedName.join('_')}.`,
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

function effectOf({ pairs }: UnitShift, was: string, is: string): string {
  const [first] = pairs;
  const converts = pairs.every(
    ({ before, after }) => before.dimension === after.dimension && before.size && after.size,
  );
  if (!first || !converts)
    return `${SAMPLE} meant ${figure(SAMPLE)} ${was}, and will be read as ${figure(SAMPLE)} ${is}.`;

  const inNewUnit = (value: number): number =>
    pairs.reduce((amount, { before, after }) => {
      return (amount * (before.size ?? 1) + (before.offset ?? 0) - (after.offset ?? 0)) / (after.size ?? 1);
    }, value);
  if (pairs.length === 1 && first.before.dimension === 'money') {
    const money = ({ size = 1 }: Unit): string => figure(SAMPLE * size, 2);
    return `${SAMPLE} meant ${money(first.before)}, and will be read as ${money(first.after)}.`;
  }
  const sample = ['ratio', 'temperature', 'angle'].includes(first.before.dimension) ? 25 : SAMPLE;
  return `${sample} meant ${figure(inNewUnit(sample))} ${is}, and will be read as ${figure(sample)} ${is}.`;
}

/** By hand, since loading `Intl.NumberFormat` takes longer than a small diff. */
function figure(value: number, leastDecimals = 0): string {
  const text = String(Number(value.toPrecision(6)));
  if (text.includes('e')) return text;
  const [whole = '', decimals = ''] = text.split('.');
  const fraction = decimals.padEnd(leastDecimals, '0');
  return `${whole.replace(/\B(?=(?:\d{3})+$)/g, ',')}${fraction && `.${fraction}`}`;
}
