/** A routing key, or many: `*` stands for one word, and `#` for any number. */
export type Keys = string;

export const ANY_KEY: Keys = '#';

const wordsOf = (keys: Keys): string[] => (keys === '' ? [] : keys.split('.'));

export function isOneKey(keys: Keys): boolean {
  return !/(^|\.)[*#](\.|$)/.test(keys);
}

/** Whether some routing key fits both. */
export function overlap(one: Keys, other: Keys): boolean {
  const [left, right] = [wordsOf(one), wordsOf(other)];
  // Row by row from the end: `below[j]` says whether the words after this one can meet right's from j on.
  let below: boolean[] = [];
  for (let i = left.length; i >= 0; i--) {
    const row: boolean[] = [];
    for (let j = right.length; j >= 0; j--) {
      const [a, b] = [left[i], right[j]];
      if (a === '#' || b === '#') row[j] = below[j] === true || row[j + 1] === true;
      else if (a === undefined || b === undefined) row[j] = a === b;
      else row[j] = (a === b || a === '*' || b === '*') && below[j + 1] === true;
    }
    below = row;
  }
  return below[0] === true;
}
