import { type MeaningRule, NEW_FIELD } from '../rule';
import { wordsOfName } from '../tokens';
import type { Value, ValueEdit } from '../value';

interface Bound {
  figure: number;
  isOpen: boolean;
}

/** Values that are points on a scale, which mean nothing without its ends. */
const ON_A_SCALE = /\b(?:scores?|ratings?|stars?|grade|satisfaction|confidence|probability|brightness|opacity)\b/;
/** Values that are counted off from somewhere. */
const ORDINAL = /\b(?:index|idx|rank|position|page|month|weekday|day of week|hour|quarter|sequence|seq)\b/;

export const rangeChanged: MeaningRule<ValueEdit> = {
  id: 'meaning/range-changed',
  purpose: 'A score keeps its scale, an index its first number, and a bound stays inclusive or exclusive.',
  check({ before, after, label }) {
    if (before.constraints.size === 0 || after.constraints.size === 0) return undefined;
    const [low, high] = [boundOf(before, 'minimum'), boundOf(before, 'maximum')];
    const [newLow, newHigh] = [boundOf(after, 'minimum'), boundOf(after, 'maximum')];
    const [down, up] = [movement(low, newLow), movement(high, newHigh)];
    const name = wordsOfName(after.name).join(' ');
    const isShifted = down !== 0 && down === up;
    const isRescaled = ON_A_SCALE.test(name) && up !== 0;
    const isRebased = ORDINAL.test(name) && Math.abs(down) === 1 && low?.figure === (down > 0 ? 0 : 1);
    // A minimum of 0 that comes to refuse 0 is only a stricter check.
    const isReopened = high !== undefined && high.figure === newHigh?.figure && high.isOpen !== newHigh.isOpen;
    if (!isShifted && !isRescaled && !isRebased && !isReopened) return undefined;
    const [was, is] = [rangeOf(low, high), rangeOf(newLow, newHigh)];
    return {
      title: `${was} → ${is}`,
      essence: [was, is],
      evidence: { before: was, after: is },
      effect: `A value that had its place in ${was} will be read as having it in ${is}.`,
      question: `Does each value of ${label} mean the same in both ranges?`,
      alternative: NEW_FIELD,
    };
  },
};

function boundOf({ constraints }: Value, end: 'minimum' | 'maximum'): Bound | undefined {
  // Draft 4 has `true` where later drafts have the figure.
  const exclusive = constraints.get(end === 'minimum' ? 'exclusiveMinimum' : 'exclusiveMaximum');
  const figure = [exclusive, constraints.get(end)].map(Number).find(Number.isFinite);
  return figure === undefined ? undefined : { figure, isOpen: exclusive !== undefined && exclusive !== 'false' };
}

function movement(before: Bound | undefined, after: Bound | undefined): number {
  return before && after ? after.figure - before.figure : 0;
}

function rangeOf(low: Bound | undefined, high: Bound | undefined): string {
  return `${low?.isOpen === false ? '[' : '('}${low?.figure ?? '-∞'}, ${high?.figure ?? '∞'}${high?.isOpen === false ? ']' : ')'}`;
}
