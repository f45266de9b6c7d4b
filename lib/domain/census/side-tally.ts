import { type FramingCode, type FramingTable, NULL_BYTES } from './framing';
import type { RecordColumns } from './record-columns';
import { LISTED_OFFSETS, type Side, type Span } from './span';

/** The greatest time that a `Date` holds. A producer may write any number. */
const LAST_TIME = 8.64e15;

/** A span in plain numbers, with offsets counted from the block's start. */
class Tally {
  count = 0;
  last = 0;
  firstTime = Infinity;
  lastTime = -Infinity;
  readonly offsets: number[] = [];
}

/** Where a batch lies: `offset` is counted from the block's start, and records `first` up to `end` are wanted. */
export interface BatchPlace {
  offset: number;
  time: number;
  first: number;
  end: number;
}

/** Counts the keys, or the values, of the block that is being read. */
export class SideTally {
  private readonly tallies = new Map<FramingCode, Tally>();

  constructor(
    private readonly side: Side,
    private readonly aborted: boolean,
  ) {}

  get size(): number {
    return this.tallies.size;
  }

  add(records: RecordColumns, { offset, time, first, end }: BatchPlace): void {
    const { offsetDeltas, timeDeltas } = records;
    const codes = this.side === 'key' ? records.keys : records.values;
    for (let index = first; index < end;) {
      const code = codes[index] ?? NULL_BYTES;
      const runStart = index;
      let least = Infinity;
      let greatest = -Infinity;
      for (; index < end && codes[index] === code; index++) {
        const delta = timeDeltas[index] ?? 0;
        if (delta < least) least = delta;
        if (delta > greatest) greatest = delta;
      }
      let tally = this.tallies.get(code);
      if (!tally) this.tallies.set(code, (tally = new Tally()));
      for (let listed = runStart; listed < index && tally.offsets.length < LISTED_OFFSETS; listed++) {
        tally.offsets.push(offset + (offsetDeltas[listed] ?? 0));
      }
      tally.count += index - runStart;
      tally.last = offset + (offsetDeltas[index - 1] ?? 0);
      if (time + least < tally.firstTime) tally.firstTime = time + least;
      if (time + greatest > tally.lastTime) tally.lastTime = time + greatest;
    }
  }

  /** Hands over the spans of the block that starts at `base`, and begins anew. */
  take(base: bigint, framings: FramingTable, exact: boolean): Span[] {
    if (this.side === 'key') this.tallies.delete(NULL_BYTES);
    const spans = [...this.tallies].map(([code, tally]): Span => {
      const offsets = tally.offsets.map((offset) => base + BigInt(offset));
      return {
        side: this.side,
        ...framings.describe(code),
        aborted: this.aborted,
        firstOffset: offsets[0] ?? base,
        lastOffset: base + BigInt(tally.last),
        firstTime: storedTime(tally.firstTime),
        lastTime: storedTime(tally.lastTime),
        count: BigInt(tally.count),
        exact,
        offsets,
      };
    });
    this.tallies.clear();
    return spans;
  }
}

function storedTime(time: number): bigint {
  return BigInt(Math.max(-1, Math.min(time, LAST_TIME)));
}
