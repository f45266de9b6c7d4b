import { LosslessNumber } from 'lossless-json';
import { isExactObject, type ExactJson } from '@/lib/domain/formats/json-text';
import type { TypeName } from './keywords';

/** Enough decimal places for any double, so that bounds and steps are compared and divided exactly. */
const PLACES = 350;
const MAX_EXPONENT = 1000;
const DECIMAL = /^(-?\d+)(?:\.(\d+))?(?:e([+-]?\d+))?$/i;

/** A number times ten to the power of `PLACES`. */
export type Fixed = bigint;
export const ONE: Fixed = 10n ** BigInt(PLACES);

export function isNumber(value: ExactJson): value is number | LosslessNumber {
  return typeof value === 'number' || value instanceof LosslessNumber;
}

export function toFixed(value: number | LosslessNumber): Fixed {
  if (Number.isSafeInteger(value)) return BigInt(value as number) * ONE;
  const [, whole = '0', fraction = '', exponent = '0'] = DECIMAL.exec(value.toString()) ?? [];
  const shift = PLACES + Math.min(Number(exponent), MAX_EXPONENT) - fraction.length;
  return shift < 0 ? 0n : BigInt(whole + fraction) * 10n ** BigInt(shift);
}

export function fromFixed(fixed: Fixed): number | LosslessNumber {
  const digits = (fixed < 0n ? -fixed : fixed).toString().padStart(PLACES + 1, '0');
  const fraction = digits.slice(-PLACES).replace(/0+$/, '');
  const text = `${fixed < 0n ? '-' : ''}${digits.slice(0, -PLACES)}${fraction && `.${fraction}`}`;
  const double = Number(text);
  return Math.abs(double) <= Number.MAX_SAFE_INTEGER && toFixed(double) === fixed ? double : new LosslessNumber(text);
}

/** `number` is for a number with a fraction. */
export function typeOfValue(value: ExactJson): TypeName {
  if (value === null) return 'null';
  if (isNumber(value)) return toFixed(value) % ONE === 0n ? 'integer' : 'number';
  if (typeof value === 'object') return Array.isArray(value) ? 'array' : 'object';
  return typeof value === 'string' ? 'string' : 'boolean';
}

/** Equal for values that JSON Schema calls equal. */
export function keyOfValue(value: ExactJson): string {
  if (Array.isArray(value)) return `[${value.map(keyOfValue).join()}]`;
  if (isExactObject(value)) {
    const names = Object.keys(value).sort();
    return `{${names.map((name) => `${JSON.stringify(name)}:${keyOfValue(value[name] ?? null)}`).join()}}`;
  }
  if (!isNumber(value)) return JSON.stringify(value);
  return String(
    typeof value === 'number' && Math.abs(value) <= Number.MAX_SAFE_INTEGER ? value : fromFixed(toFixed(value)),
  );
}
