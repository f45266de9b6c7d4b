import type { LosslessNumber } from 'lossless-json';
import { remembered } from '@/lib/domain/remembered';
import { ONE, toFixed, type Fixed } from '../json-value';
import type { Subschema } from '../subschema';

/**
 * Bounds are inclusive. An exclusive one is moved in by the last place of a `Fixed`, which no written number can tell
 * from the bound itself.
 */
export interface NumberRange {
  min?: Fixed | undefined;
  max?: Fixed | undefined;
  step?: Fixed | undefined;
}

export const rangeOf: (schema: Subschema) => NumberRange = remembered((schema) => {
  const { keywords } = schema;
  const fixed = (key: keyof typeof keywords) =>
    typeof keywords[key] === 'number' ? toFixed(schema.exact(key) as number | LosslessNumber) : undefined;
  const moved = (bound: Fixed | undefined, by: bigint) => (bound === undefined ? undefined : bound + by);
  return intersect([
    // Draft 4 makes a bound exclusive with a flag.
    {
      min: moved(fixed('minimum'), keywords.exclusiveMinimum === true ? 1n : 0n),
      max: moved(fixed('maximum'), keywords.exclusiveMaximum === true ? -1n : 0n),
      step: fixed('multipleOf'),
    },
    { min: moved(fixed('exclusiveMinimum'), 1n), max: moved(fixed('exclusiveMaximum'), -1n) },
  ]);
});

export const WHOLE: NumberRange = { step: ONE };

export function intersect(ranges: readonly NumberRange[]): NumberRange {
  const all: NumberRange = {};
  for (const { min, max, step } of ranges) {
    if (min !== undefined && (all.min === undefined || min > all.min)) all.min = min;
    if (max !== undefined && (all.max === undefined || max < all.max)) all.max = max;
    if (step) all.step = all.step ? (all.step / greatestDivisor(all.step, step)) * step : step;
  }
  return all;
}

/** With its bounds moved in to the nearest multiples of its step. */
export function tightened({ min, max, step }: NumberRange): NumberRange {
  if (!step) return { min, max };
  return {
    min: min === undefined ? min : -roundDown(-min, step),
    max: max === undefined ? max : roundDown(max, step),
    step,
  };
}

export function roundDown(value: Fixed, step: Fixed): Fixed {
  return value - (((value % step) + step) % step);
}

export function isEmptyRange({ min, max }: NumberRange): boolean {
  return min !== undefined && max !== undefined && min > max;
}

export function isInRange(value: Fixed, { min = value, max = value, step }: NumberRange): boolean {
  return min <= value && value <= max && (!step || value % step === 0n);
}

function greatestDivisor(first: bigint, second: bigint): bigint {
  let [a, b] = [first, second];
  while (b !== 0n) [a, b] = [b, a % b];
  return a;
}
