import { LosslessNumber } from 'lossless-json';
import type { LogPosition } from '@/lib/domain/verdict/verdict';
import type { Leaf } from '../values';

export const WINDOW_RECORDS = 50;
export const BINS_PER_DECADE = 4;
const MAX_FIELDS = 100;
const MAX_WINDOWS = 64;
/** The newest are never thinned out. */
const RECENT_WINDOWS = 24;

/** All that is kept of one field in one window. */
export interface Tally {
  path: string;
  count: number;
  nulls: number;
  defaults: number;
  /** How many of its numbers fell in each quarter of a power of ten. */
  bins: Record<number, number>;
}

/** Sampled records of one subject that are neighbours in time. */
export interface Window {
  /** Of its first record, in milliseconds. */
  time: number;
  records: number;
  /** The newest schema version among them. */
  version: number;
  /** Its first offset in each partition. */
  offsets: Record<number, string>;
  tallies: Tally[];
}

export interface Sampled {
  position: LogPosition;
  time: number;
  version: number;
  /** Those of the fields that may be tallied. */
  leaves: readonly Leaf[];
}

/** The base-ten logarithm of a number's size. Nothing for zero, or for what is no number. */
export function magnitudeOf({ type, value }: Leaf): number | undefined {
  if (type?.kind !== 'scalar') return undefined;
  let number = NaN;
  if (type.family === 'integer' || type.family === 'float') {
    number = Number(value instanceof LosslessNumber ? value.value : value);
  } else if (type.family === 'bytes' && type.logicalType === 'decimal' && typeof value === 'string') {
    const unscaled = Buffer.from(value, 'latin1').reduce((sum, byte) => sum * 256 + byte, value >= '\x80' ? -1 : 0);
    number = unscaled / 10 ** Number(type.constraints?.get('scale') ?? 0);
  }
  return Number.isFinite(number) && number !== 0 ? Math.log10(Math.abs(number)) : undefined;
}

/** Adds records to a series, in place. */
export function addToWindows(windows: Window[], records: readonly Sampled[]): void {
  let tallies = new Map(windows.at(-1)?.tallies.map((tally) => [tally.path, tally]));
  for (const { position, time, version, leaves } of records.toSorted((a, b) => a.time - b.time)) {
    let window = windows.at(-1);
    if (!window || window.records >= WINDOW_RECORDS) {
      // Clocks differ, and a series must stay in order.
      window = { time: Math.max(time, (window?.time ?? -1) + 1), records: 0, version, offsets: {}, tallies: [] };
      windows.push(window);
      tallies = new Map();
    }
    window.records++;
    window.version = Math.max(window.version, version);
    window.offsets[position.partition] ??= position.offset;
    // One record has one say for a field, however long its lists are.
    for (const leaf of new Map(leaves.map((each) => [each.path, each])).values()) {
      let tally = tallies.get(leaf.path);
      if (!tally && tallies.size >= MAX_FIELDS) continue;
      if (!tally) window.tallies.push((tally = { path: leaf.path, count: 0, nulls: 0, defaults: 0, bins: {} }));
      tallies.set(leaf.path, tally);
      count(tally, leaf);
    }
  }
  while (windows.length > MAX_WINDOWS) thinOut(windows);
}

function count(tally: Tally, leaf: Leaf): void {
  tally.count++;
  if (leaf.holds === 'null') tally.nulls++;
  if (leaf.holds === 'default') tally.defaults++;
  const magnitude = leaf.holds === 'value' ? magnitudeOf(leaf) : undefined;
  if (magnitude === undefined) return;
  const bin = Math.floor(magnitude * BINS_PER_DECADE);
  tally.bins[bin] = (tally.bins[bin] ?? 0) + 1;
}

/** Drops the window that leaves the smallest gap for its age, so that a series reaches far back. */
function thinOut(windows: Window[]): void {
  const timeAt = (index: number) => windows.at(index)?.time ?? 0;
  const gapAt = (index: number) => (timeAt(index + 1) - timeAt(index - 1)) / Math.sqrt(timeAt(-1) - timeAt(index));
  let closest = 1;
  for (let index = 2; index < windows.length - RECENT_WINDOWS; index++)
    if (gapAt(index) < gapAt(closest)) closest = index;
  const isAncient = timeAt(-1) - timeAt(0) > 30 * 24 * 3600 * 1000;
  windows.splice(isAncient ? 0 : closest, 1);
}

export function tallyOf({ tallies }: Window, path: string): Tally | undefined {
  return tallies.find((tally) => tally.path === path);
}

/** How many records hold more than null or the default. */
export function filledIn(tally: Tally | undefined): number {
  return tally ? tally.count - tally.nulls - tally.defaults : 0;
}
