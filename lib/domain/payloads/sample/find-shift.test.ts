import { expect, test } from 'vitest';
import { NO_ATTRIBUTES } from '@/lib/domain/schema/model';
import { factorOf } from './drift';
import { planSample } from './plan-sample';
import { catches, falseAlarms, simulate } from './simulation.fixture';
import { addToWindows, magnitudeOf, type Window } from './windows';

test('at least 95% of changes of unit are caught, once each', () => {
  for (const { name, caught } of catches(20)) expect(caught, name).toBeGreaterThanOrEqual(19);
});

test('there is under one false alarm in 1,000 field-days', () => {
  const results = falseAlarms(7);
  expect(results.reduce((sum, { fieldDays }) => sum + fieldDays, 0)).toBeGreaterThan(1000);
  expect(results.filter(({ alarms }) => alarms > 0)).toEqual([]);
});

test('a field that goes all default is found', () => {
  const shifts = simulate((uniform) => (day) => (day < 3 && uniform() < 0.6 ? 250 : 0), 1, { days: 5, perDay: 200 });
  expect(shifts.map(({ kind }) => kind)).toEqual(['all-default']);
});

test('a step that comes back every night stops being reported', () => {
  const shifts = simulate(() => (day) => (day % 1 < 0.7 ? 250 : 25_000), 1, { days: 6, perDay: 1000 });
  expect(shifts.length).toBeGreaterThan(0);
  expect(shifts.filter(({ settled }) => settled.time > 3 * 86_400_000)).toEqual([]);
});

test.each([
  [1.8, 60],
  [-1.95, 100],
  [3.1, 1000],
  [4.3, 20_000],
])('a step of %s powers of ten is a factor of %s', (step, factor) => {
  expect(factorOf(step)).toBe(factor);
});

const scalar = { kind: 'scalar', name: '', attributes: NO_ATTRIBUTES } as const;

test("a decimal's magnitude takes its sign and scale into account", () => {
  const type = { ...scalar, family: 'bytes', logicalType: 'decimal', constraints: new Map([['scale', '2']]) } as const;
  expect(magnitudeOf({ path: 'f', type, value: '\xd8\xf0', holds: 'value' })).toBe(2);
});

test('a series stays small, reaches back, and holds no value', () => {
  const windows: Window[] = [];
  const leaves = [{ path: 'f', type: { ...scalar, family: 'integer' }, value: 987_654_321, holds: 'value' }] as const;
  const position = { topic: 't', partition: 0, offset: '0' };
  addToWindows(
    windows,
    Array.from({ length: 20_000 }, (_, time) => ({ position, time, version: 1, leaves })),
  );
  expect([windows.length, windows[0]?.time]).toEqual([64, 0]);
  expect(windows[0]?.tallies).toEqual([{ path: 'f', count: 50, nulls: 0, defaults: 0, bins: { 35: 50 } }]);
});

test.each([
  [[0, 0], 0],
  [[30, 70], 100],
  [[10 ** 12], 100],
  [[10 ** 6, 0, 3, 10 ** 6], 100],
  [Array<number>(500).fill(1000), 100],
])('a sample stays within its size and its partitions (%#)', (sizes, expected) => {
  const runs = planSample(
    sizes.map((size, partition) => ({ partition, from: 5n, to: 5n + BigInt(size) })),
    100,
  );
  expect(runs.reduce((sum, { from, to }) => sum + Number(to - from), 0)).toBe(expected);
  expect(runs.every(({ partition, from, to }) => from >= 5n && to <= 5 + (sizes[partition] ?? 0))).toBe(true);
});
