import { seededRandom } from '@/lib/domain/formats/seeded-random';
import { NO_ATTRIBUTES, type ScalarType } from '@/lib/domain/schema/model';
import { findShift, type Shift } from './find-shift';
import { addToWindows, type Sampled, type Window } from './windows';

const DAY_MS = 24 * 3600 * 1000;
const LONG: ScalarType = { kind: 'scalar', name: 'long', family: 'integer', attributes: NO_ATTRIBUTES };

/** A field's value at a time in days. */
type Values = (day: number) => number | null;
/** Makes one field. `uniform` and `normal` are its seeded sources of chance. */
type Shape = (uniform: () => number, normal: () => number) => Values;

const prices: Shape = (uniform, normal) => {
  const [median, spread] = [1000 * 50 ** uniform(), 0.3 + 1.2 * uniform()];
  return () => median * Math.exp(spread * normal());
};
const scaled =
  (factorAt: (day: number, chance: number) => number): Shape =>
  (uniform, normal) => {
    const [base, chance] = [prices(uniform, normal), uniform()];
    return (day) => (base(day) ?? 0) * factorAt(day, chance);
  };
const wave = (day: number) => Math.sin(2 * Math.PI * day);

/** Fields whose unit never changes. */
const QUIET: Record<string, Shape> = {
  prices,
  'growth of up to 25% a day': scaled((day, chance) => (1 + chance / 4) ** day),
  'a daily cycle of up to 10 times': scaled((day, chance) => 10 ** ((chance * wave(day)) / 2)),
  'a heavy tail': (uniform) => {
    const alpha = 0.5 + uniform();
    return () => 1000 * uniform() ** (-1 / alpha);
  },
  'a very wide spread': (_, normal) => () => 1e6 * Math.exp(3 * normal()),
  'small and large orders in a mix that swings daily': (uniform, normal) => (day) =>
    (uniform() < 0.5 + 0.2 * wave(day) ? 2000 : 500_000) * Math.exp(normal() / 2),
  'a field that is seldom set': (uniform, normal) => {
    const [base, share] = [prices(uniform, normal), 0.02 + uniform() / 2];
    return (day) => (uniform() < share ? base(day) : null);
  },
  'a timestamp': () => (day) => 1.8e9 + day * 86_400,
  'a counter': () => (day) => 1 + day * 5000,
};

/** Fields, with the factor by which their unit changes. */
const CHANGES: Record<string, [Shape, number]> = {
  'cents → dollars': [prices, 1 / 100],
  'cents → dollars, on a daily cycle': [scaled((day) => 3 ** (wave(day) / 2)), 1 / 100],
  'cents → dollars, with a heavy tail': [(uniform) => () => 1000 * uniform() ** -1, 1 / 100],
  'seconds → milliseconds, of a duration': [(_, normal) => () => 90 * Math.exp(normal()), 1000],
  'seconds → milliseconds, of a timestamp': [() => (day) => 1.8e9 + day * 86_400, 1000],
  'minutes → seconds': [(_, normal) => () => 40 * Math.exp(normal() / 2), 60],
};

interface Run {
  days: number;
  /** Sampled records. */
  perDay: number;
  /** From `day` on, values are multiplied; for `rollout` days, only a growing share of them. */
  change?: { day: number; rollout: number; factor: number };
}

/** Samples one field in syncs of 100 records, and gives each shift that is found on the way. */
export function simulate(shape: Shape, seed: number, { days, perDay, change }: Run): Shift[] {
  const random = seededRandom(seed);
  const uniform = () => (random.below(2 ** 30) + 0.5) / 2 ** 30;
  const valueAt = shape(uniform, () => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform()));
  const recordOf = (index: number): Sampled => {
    const day = index / perDay;
    const factor = change && day >= change.day + change.rollout * uniform() ? change.factor : 1;
    const raw = valueAt(day);
    const value = raw && Math.round(raw * factor);
    const holds = value === null ? 'null' : value === 0 ? 'default' : 'value';
    const position = { topic: 't', partition: 0, offset: String(index) };
    return { position, time: day * DAY_MS, version: 1, leaves: [{ path: 'f', type: LONG, value, holds }] };
  };

  const windows: Window[] = [];
  const shifts: Shift[] = [];
  for (let start = 0; start < days * perDay; start += 100) {
    addToWindows(
      windows,
      Array.from({ length: 100 }, (_, index) => recordOf(start + index)),
    );
    const shift = findShift(windows, 'f', shifts.at(-1)?.settled.time);
    if (shift) shifts.push(shift);
  }
  return shifts;
}

/** Each shape, `fields` times over, at from 10 to 1,000 sampled records a day. */
export function falseAlarms(fields: number): { name: string; alarms: number; fieldDays: number }[] {
  return Object.entries(QUIET).map(([name, shape]) => {
    const runs = Array.from({ length: fields }, (_, seed) => ({
      days: 20,
      perDay: [10, 50, 200, 1000][seed % 4] ?? 0,
    }));
    return { name, alarms: runs.flatMap((run, seed) => simulate(shape, seed, run)).length, fieldDays: fields * 20 };
  });
}

/** Each change, `fields` times over, half of them rolled out gradually. It counts only in the right direction. */
export function catches(fields: number): { name: string; caught: number }[] {
  return Object.entries(CHANGES).map(([name, [shape, factor]]) => {
    const isCaught = (seed: number) => {
      const change = { day: 3 + (seed % 7) / 7, rollout: seed % 2, factor };
      const shifts = simulate(shape, seed, { days: 7, perDay: 200, change });
      return shifts.length === 1 && shifts[0]?.kind === (factor > 1 ? 'larger' : 'smaller');
    };
    return { name, caught: Array.from({ length: fields }, (_, seed) => seed).filter(isCaught).length };
  });
}
