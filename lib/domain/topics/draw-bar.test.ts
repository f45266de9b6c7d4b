import { expect, test } from 'vitest';
import { drawBar } from './draw-bar';
import { offsetAxis, timeAxis, timeRangeOf } from './map-axis';

const span = (kind, first, last, more = {}) => ({
  kind,
  isTombstones: false,
  firstOffset: BigInt(first),
  lastOffset: BigInt(last),
  firstTime: 0n,
  lastTime: 0n,
  count: BigInt(last) - BigInt(first) + 1n,
  exact: true,
  ...more,
});
const draw = (contents, from = 0n, to = 1000n) =>
  drawBar({ sound: [], poison: [], unread: [], ...contents }, offsetAxis({ from, to }));

test("a version's blocks join into one segment, which has their offsets", () => {
  expect(draw({ sound: [span(1, 400, 999), span(0, 0, 199), span(0, 200, 399)] }).segments).toEqual([
    { from: 0, to: 0.4, kinds: [0], offsets: { first: 0n, last: 399n } },
    { from: 0.4, to: 1, kinds: [1], offsets: { first: 400n, last: 999n } },
  ]);
});

test('interleaved versions share a segment, and no segment claims offsets that run on beyond it', () => {
  expect(draw({ sound: [span(0, 0, 599), span(1, 300, 999)] }).segments).toEqual([
    { from: 0, to: 0.3, kinds: [0] },
    { from: 0.3, to: 0.6, kinds: [0, 1] },
    { from: 0.6, to: 1, kinds: [1] },
  ]);
});

test.each([0, 500_000, 999_999])('one record in a million shows, at offset %i', (offset) => {
  const { segments } = draw({ sound: [span(0, 0, 999_999), span(1, offset, offset)] }, 0n, 1_000_000n);
  const [shown] = segments.filter(({ kinds }) => kinds.includes(1));
  expect(shown.to - shown.from).toBeGreaterThan(0.004);
  expect(shown.to).toBeLessThanOrEqual(1);
});

test('tombstones show only where nothing else does', () => {
  const { segments } = draw({ sound: [span(0, 0, 499), span(1, 100, 999, { isTombstones: true })] });
  expect(segments.map(({ to, kinds }) => [to, kinds])).toEqual([
    [0.5, [0]],
    [1, [1]],
  ]);
});

test('poison and unread ranges are placed exactly, beyond 2^53 too', () => {
  const base = 2n ** 60n;
  const poison = [span(0, base + 100n, base + 900n, { count: 2n, offsets: [base + 100n, base + 900n] })];
  expect(draw({ poison, unread: [{ from: base + 250n, to: base + 500n }] }, base, base + 1000n)).toEqual({
    segments: [],
    poison: [
      { from: 0.1, to: 0.101 },
      { from: 0.9, to: 0.901 },
    ],
    unread: [{ from: 0.25, to: 0.5 }],
  });
});

test('by time, an offset lies between the timestamps around it, and wild timestamps stretch nothing', () => {
  const spans = [
    span(0, 0, 99, { firstTime: 1000n, lastTime: 1900n }),
    span(1, 100, 999, { firstTime: 1900n, lastTime: 2000n }),
  ];
  const wild = span(2, 5, 6, { firstTime: -1n, lastTime: 10n ** 15n });
  const range = timeRangeOf([...spans, wild], new Date(2000));
  expect(range).toEqual({ from: 1000, to: 2000 });
  const { ofOffset } = timeAxis(range, { from: 0n, to: 1000n }, spans);
  expect([0n, 50n, 100n, 1000n].map(ofOffset)).toEqual([0, 0.45, 0.9, 1]);
  expect(timeRangeOf([span(0, 0, 1, { firstTime: -1n, lastTime: -1n })], new Date())).toBeUndefined();
});
