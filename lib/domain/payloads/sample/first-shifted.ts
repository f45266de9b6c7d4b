import type { Shift } from './find-shift';
import { magnitudeOf, type Sampled } from './windows';

/** Among one partition's records, in order: the index from which on they best fit the new level. -1 where none does. */
export function firstShifted(records: readonly Sampled[], path: string, { kind, step, midpoint }: Shift): number {
  const weights = records.map(({ leaves }) => {
    const leaf = leaves.find((each) => each.path === path);
    if (!leaf) return 0;
    if (kind === 'all-default') return leaf.holds === 'value' ? -Infinity : 1;
    return leaf.holds === 'value' ? Math.sign(((magnitudeOf(leaf) ?? midpoint) - midpoint) * step) : 0;
  });
  let [best, bestSum, sum] = [-1, 0, 0];
  for (let index = weights.length - 1; index >= 0; index--) {
    sum += weights[index] ?? 0;
    if (sum > bestSum) [best, bestSum] = [index, sum];
  }
  return best;
}
