import type { BeforeAndAfter } from '@/lib/domain/diff/alignment';
import type { Unit } from './unit';

const SAMPLE = 1250;
/** 1 January 2026, in seconds. */
const SAMPLE_INSTANT = 1_767_225_600;
const MONTHS = 'January February March April May June July August September October November December'.split(' ');

/** What becomes of one value that is written in the old units and read in the new. */
export function sampleEffect(
  pairs: readonly BeforeAndAfter<Unit>[],
  labels: BeforeAndAfter<string>,
  isInstant: boolean,
): string {
  const [first] = pairs;
  const converts = pairs.every(
    ({ before, after }) => before.dimension === after.dimension && before.size && after.size,
  );
  if (!first || !converts)
    return meant(SAMPLE, `${figure(SAMPLE)} ${labels.before}`, `${figure(SAMPLE)} ${labels.after}`);

  const [{ dimension, size: was = 1 }, { size: is = 1 }] = [first.before, first.after];
  if (pairs.length === 1 && dimension === 'money')
    return meant(SAMPLE, figure(SAMPLE * was, 2), figure(SAMPLE * is, 2));
  if (pairs.length === 1 && dimension === 'time' && isInstant) {
    const written = Number((SAMPLE_INSTANT / was).toPrecision(10));
    return meant(written, dayOf(SAMPLE_INSTANT), dayOf(written * is));
  }
  const sample = ['ratio', 'temperature', 'angle'].includes(dimension) ? 25 : SAMPLE;
  const converted = pairs.reduce(
    (amount, { before, after }) =>
      (amount * (before.size ?? 1) + (before.offset ?? 0) - (after.offset ?? 0)) / (after.size ?? 1),
    sample,
  );
  if (dimension === 'ratio') return meant(sample, `${figure(sample * was * 100)}%`, `${figure(sample * is * 100)}%`);
  return meant(sample, `${figure(converted)} ${labels.after}`, `${figure(sample)} ${labels.after}`);
}

function meant(sample: number, was: string, is: string): string {
  return `${sample} meant ${was}, and will be read as ${is}.`;
}

function dayOf(seconds: number): string {
  const date = new Date(seconds * 1000);
  if (!(date.getUTCFullYear() <= 9999)) return 'a date after the year 9999';
  return `${date.getUTCDate()} ${MONTHS[date.getUTCMonth()]} ${date.getUTCFullYear()}`;
}

/** By hand, since loading `Intl.NumberFormat` takes longer than a small diff. */
function figure(value: number, leastDecimals = 0): string {
  const text = String(Number(value.toPrecision(6)));
  if (text.includes('e')) return text;
  const [whole = '', decimals = ''] = text.split('.');
  const fraction = decimals.padEnd(leastDecimals, '0');
  return `${whole.replace(/\B(?=(?:\d{3})+$)/g, ',')}${fraction && `.${fraction}`}`;
}
