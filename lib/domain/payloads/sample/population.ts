import { filledIn, type Window, WINDOW_RECORDS } from './windows';
import { pathsOverlap } from '@/lib/domain/schema/field-path';

/** How many of the newest sampled records hold more than a default in an old field, and in the one that replaces it. */
export interface Population {
  records: number;
  old: number;
  replacement: number;
}

/** From each topic's series. Nothing where the sample has no tally of the old field. */
export function populationOf(
  series: readonly (readonly Window[])[],
  old: string,
  replacement: string,
): Population | undefined {
  const newest = series.flatMap((windows) =>
    windows.slice((windows.at(-1)?.records ?? 0) < WINDOW_RECORDS / 2 ? -2 : -1),
  );
  const within = ({ tallies }: Window, path: string) => tallies.filter((tally) => pathsOverlap(tally.path, path));
  const total = (path: string) =>
    newest.reduce((sum, window) => sum + Math.max(0, ...within(window, path).map(filledIn)), 0);
  if (!newest.some((window) => within(window, old).length > 0)) return undefined;
  return {
    records: newest.reduce((sum, { records }) => sum + records, 0),
    old: total(old),
    replacement: total(replacement),
  };
}

/** A little short will do: a small amount may round to zero in a larger unit. */
export function isPopulated({ old, replacement }: Population): boolean {
  return replacement >= old * 0.95;
}
