export type DriftKind = 'larger' | 'smaller' | 'all-default';

/** One window of a field on a chart. Its quartiles are powers of ten, and left out where it has no numbers. */
export interface ChartPoint {
  time: number;
  quartiles?: [low: number, median: number, high: number] | undefined;
  /** The share of its records that hold null or the default. */
  unset: number;
}

const USUAL_FACTORS = new Map([
  [60, 'seconds and minutes'],
  [100, 'cents and dollars'],
  [1000, 'seconds and milliseconds'],
  [3600, 'seconds and hours'],
  [86_400, 'seconds and days'],
  [1e6, 'seconds and microseconds'],
  [1e9, 'seconds and nanoseconds'],
]);

/** The usual factor nearest to a step of so many powers of ten, or else the step itself, to one digit. */
export function factorOf(step: number): number {
  const distanceTo = (factor: number) => Math.abs(Math.log10(factor) - Math.abs(step));
  const [nearest = 0] = [...USUAL_FACTORS.keys()].sort((a, b) => distanceTo(a) - distanceTo(b));
  return distanceTo(nearest) <= 0.3 ? nearest : Number((10 ** Math.abs(step)).toPrecision(1));
}

/** A clause that follows the field's name. */
export function driftInWords(kind: DriftKind, factor: number | null | undefined): string {
  if (kind === 'all-default' || !factor) return 'now holds only null or its default';
  const units = USUAL_FACTORS.get(factor);
  return `became about ${factor.toLocaleString('en')} times ${kind}${units ? `, as between ${units}` : ''}`;
}
