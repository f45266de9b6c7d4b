import { diffArrays } from 'diff';
import type { BeforeAndAfter } from '@/lib/domain/diff/alignment';

/** The search takes time in the square of this. Past it, lines are paired as they come. */
const MAX_EDITS = 2_000;

export interface Line {
  number: number;
  text: string;
}

export interface LinePair extends Partial<BeforeAndAfter<Line>> {
  changed: boolean;
}

/** Two texts line by line, side by side. */
export function linePairs(text: BeforeAndAfter<string>): LinePair[] {
  const [before, after] = [linesOf(text.before), linesOf(text.after)];
  const pairs: LinePair[] = [];
  let [inBefore, inAfter] = [0, 0];

  function take(removed: number, added: number): void {
    for (let step = 0; step < Math.max(removed, added); step++) {
      const left = step < removed ? before[inBefore++] : undefined;
      const right = step < added ? after[inAfter++] : undefined;
      pairs.push({ before: left, after: right, changed: wordsOf(left) !== wordsOf(right) });
    }
  }

  const textsOf = (lines: Line[]) => lines.map(wordsOf);
  let [removed, added] = [0, 0];
  for (const part of diffArrays(textsOf(before), textsOf(after), { maxEditLength: MAX_EDITS }) ?? []) {
    if (part.removed) removed += part.count;
    else if (part.added) added += part.count;
    else {
      take(removed, added);
      take(part.count, part.count);
      [removed, added] = [0, 0];
    }
  }
  take(before.length - inBefore, after.length - inAfter);
  return pairs;
}

/** Each block of changed lines as all that it lost, then all that it gained. */
export function unify(pairs: readonly LinePair[]): (LinePair & { side: keyof BeforeAndAfter<Line> })[] {
  const lines: ReturnType<typeof unify> = [];
  let gained: typeof lines = [];
  for (const pair of pairs) {
    if (pair.changed) {
      if (pair.before) lines.push({ ...pair, side: 'before' });
      if (pair.after) gained.push({ ...pair, side: 'after' });
    } else {
      for (const line of gained) lines.push(line);
      lines.push({ ...pair, side: 'after' });
      gained = [];
    }
  }
  return lines.concat(gained);
}

/** A line that only gains a comma, because another now follows it, hasn't changed. */
function wordsOf(line: Line | undefined): string | undefined {
  return line?.text.replace(/,$/, '');
}

function linesOf(text: string): Line[] {
  return text
    .trimEnd()
    .split('\n')
    .map((line, index) => ({ number: index + 1, text: line }));
}
