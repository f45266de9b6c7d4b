import type { ExactJson } from '@/lib/domain/formats/json-text';
import type { Random } from '@/lib/domain/formats/seeded-random';
import { fromFixed, ONE } from '../json-value';
import { findString } from '../patterns';
import type { Aim } from './doubt';
import { roundDown } from './number-range';
import { sampleOfFormat } from './string-formats';
import { FRACTION } from './type-set';
import type { Written } from './written';

// Without `random` these give the plainest value. Each is only a candidate, which the caller tries.

const LETTERS = [...'abcdefghijklmnopqrstuvwxyz'];
const MAX_LENGTH = 1_000_000;

export function sampleString(written: Written, aim: Partial<Aim>, random?: Random): string | undefined {
  const { min, max } = written.count('Length');
  const patterns = written.all('pattern');
  const [format] = written.all('format');
  const formatted = format === undefined ? undefined : sampleOfFormat(format, random?.below(1000) ?? 0);
  if (formatted !== undefined && formatted.length <= max) {
    if (formatted.length >= min && (patterns.length === 0 || !random?.below(2))) return formatted;
    const longer = formatted.replace(/\d(?=@|$)/, (digit) =>
      digit.repeat(Math.min(Math.max(1, min - formatted.length + 1), MAX_LENGTH)),
    );
    if (patterns.length === 0) return longer;
  }
  if (patterns.length > 0 || aim.without !== undefined) {
    return (
      findString({ patterns, without: aim.without === undefined ? [] : [aim.without], min, max }, random) ?? undefined
    );
  }
  if (min > MAX_LENGTH) return undefined;
  const length = Math.min(max, random ? min + random.below(9) : min);
  return Array.from({ length }, () => random?.pick(LETTERS) ?? 'a').join('');
}

/** `written` has one type: whole numbers, or the others. */
export function sampleNumber(written: Written, { near }: Partial<Aim>, random?: Random): ExactJson {
  const { min, max, step } = written.range;
  if (!random && near !== undefined && near % 10n === 0n) return fromFixed(near);
  let unit = step ?? ONE / 2n;
  // A fraction needs room between the bounds, and beside the bound that it is to break.
  const room = min !== undefined && max !== undefined ? max - min : undefined;
  while (!step && room !== undefined && unit * 2n > room && unit >= 10n) unit /= 10n;
  if (!step && random?.below(2) === 0 && unit >= 1000n) unit /= random.pick([2n, 5n, 50n]);

  const anchor = near ?? (random ? (random.pick([min, max, 0n]) ?? 0n) : 0n);
  const spread = near === undefined && random ? random.pick([1, 3, 100]) : 2;
  let value = roundDown(anchor, unit) + (random ? BigInt(random.below(2 * spread + 1) - spread) * unit : 0n);
  if (min !== undefined && value < min) value = -roundDown(-min, unit);
  if (max !== undefined && value > max) value = roundDown(max, unit);
  if (written.types === FRACTION && value % ONE === 0n) value += max !== undefined && value + unit > max ? -unit : unit;
  return fromFixed(value);
}
