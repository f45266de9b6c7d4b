import { expect, test } from 'vitest';
import { foldRuns } from './fold-runs';
import { linePairs, unify } from './line-pairs';

const pairs = linePairs({ before: 'a\nb\nc\nd\n', after: 'a\nB\nC\nx\nd\ne' });

test('changed lines stand side by side, with their own numbers', () => {
  expect(pairs.map(({ before, after, changed }) => [before?.number, after?.number, changed])).toEqual([
    [1, 1, false],
    [2, 2, true],
    [3, 3, true],
    [undefined, 4, true],
    [4, 5, false],
    [undefined, 6, true],
  ]);
});

test('the unified form has all that a block lost before all that it gained', () => {
  expect(
    unify(pairs)
      .map((line) => line[line.side].text)
      .join(''),
  ).toBe('abcBCxde');
});

test('texts with too many edits to search still show every line', () => {
  const text = (prefix) => Array.from({ length: 1_100 }, (_, line) => `${prefix}${line}`).join('\n');
  expect(linePairs({ before: text('a'), after: text('b') }).filter(({ changed }) => changed)).toHaveLength(1_100);
});

test('a comma at a line’s end is no change', () => {
  expect(linePairs({ before: 'a', after: 'a,\nb' }).map(({ changed }) => changed)).toEqual([false, true]);
});

test('a run stays folded unless it is short or opened', () => {
  const runs = foldRuns([...'...x.x..x..'], (mark) => mark === 'x', { opened: new Set([6]), minimum: 2 });
  expect(runs.map((run) => run.folded?.length ?? run.item).join('')).toBe('3x.x..x2');
});
