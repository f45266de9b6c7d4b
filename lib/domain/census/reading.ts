import { type Block, blockOf } from './block';
import { cover, greatest, least, type OffsetRange } from './coverage';
import { FramingTable } from './framing';
import type { PartitionCensus } from './partition-census';
import type { RecordColumns } from './record-columns';
import { SideTally } from './side-tally';
import { joinSpans, type Span } from './span';

const MOST_OPEN_TALLIES = 4096;

export interface ReadingPlan extends OffsetRange {
  topic: string;
  partition: number;
  /** It may stop once it has come this far. */
  goal: bigint;
  blockWidth: bigint;
  /** No transaction is open in it, so the log can tell which records were aborted. */
  settled: boolean;
  /** What an offset has cost so far, if that is known. */
  bytesPerOffset: number | undefined;
  /** How many bytes to ask for beyond what its goal seems to need. */
  spareBytes: number;
}

/**
 * Sees each batch that is not aborted, whole, once it has been checked. `bytes` are its records, uncompressed, and
 * `time` is what their deltas count from. Bytes and columns are overwritten once it returns.
 */
type BatchTap = (batch: { from: bigint; time: number; bytes: Uint8Array; columns: RecordColumns }) => void;

/** One pass over a range of a partition. A log feeds it batches in order, and it keeps their spans. */
export class Reading {
  readonly framings = new FramingTable();
  position: bigint;
  /** Why some of its range could not be read. `refused` is about the whole topic. */
  problem: { message: string; refused: boolean } | undefined;
  stopped = false;
  private readFrom: bigint;
  private blockStart: bigint;
  private weighed = { bytes: 0, offsets: 0 };
  private ranges: OffsetRange[] = [];
  private blocks: Block[] = [];
  private spans: Span[] = [];
  private readonly committed = [new SideTally('key', false), new SideTally('value', false)];
  private readonly aborted = [new SideTally('key', true), new SideTally('value', true)];

  constructor(
    readonly plan: ReadingPlan,
    readonly tap?: BatchTap,
  ) {
    this.position = this.readFrom = this.blockStart = plan.from;
  }

  get done(): boolean {
    return this.stopped || this.position >= this.plan.goal;
  }

  get bytesPerOffset(): number | undefined {
    const { bytes, offsets } = this.weighed;
    return offsets > 0 ? bytes / offsets : this.plan.bytesPerOffset;
  }

  /** About how many bytes lie between an offset and its goal. */
  bytesWantedFrom(offset: bigint): number {
    return Math.ceil(Number(this.plan.goal - offset) * (this.bytesPerOffset ?? 0) * 1.1) + this.plan.spareBytes;
  }

  /** Notes what a stretch of the log weighs, by which fetches are sized and a backlog is judged. */
  weigh(bytes: number, offsets: bigint): void {
    this.weighed.bytes += bytes;
    this.weighed.offsets += Number(offsets);
  }

  /** Counts those of a batch's records that are in its range and not yet counted. */
  add(batch: OffsetRange, time: number, records: RecordColumns, aborted: boolean): void {
    const { offsetDeltas, count } = records;
    let first = 0;
    let end = count;
    if (batch.from < this.position || batch.to > this.plan.to) {
      const wanted = { from: Number(this.position - batch.from), to: Number(this.plan.to - batch.from) };
      while (first < end && (offsetDeltas[first] ?? 0) < wanted.from) first++;
      while (first < end && (offsetDeltas[end - 1] ?? 0) >= wanted.to) end--;
    }
    this.advance(batch.from);
    if (this.position - this.blockStart >= this.plan.blockWidth) this.closeBlock();
    const place = { offset: Number(batch.from - this.blockStart), time, first, end };
    for (const tally of aborted ? this.aborted : this.committed) {
      tally.add(records, place);
      if (tally.size > MOST_OPEN_TALLIES) this.collectSpans();
    }
    this.advance(batch.to);
  }

  /** The log holds no more records before `offset`. */
  advance(offset: bigint): void {
    this.position = greatest(this.position, least(offset, this.plan.to));
  }

  /** Leaves the offsets before `offset` unread, and goes on from there. */
  skip(offset: bigint, message: string): void {
    this.closeRange();
    this.advance(offset);
    this.readFrom = this.blockStart = this.position;
    this.problem ??= { message, refused: false };
  }

  stop(message: string, refused = false): void {
    this.stopped = true;
    this.problem = { message, refused };
  }

  /** Hands over what has been read since the last call. */
  take(): PartitionCensus {
    this.closeRange();
    return { coverage: cover([], this.ranges.splice(0)), blocks: this.blocks.splice(0) };
  }

  private closeRange(): void {
    this.closeBlock();
    this.ranges.push({ from: this.readFrom, to: this.position });
    this.readFrom = this.position;
  }

  private closeBlock(): void {
    this.collectSpans();
    this.blocks.push(...blockOf(this.spans));
    this.spans = [];
    this.blockStart = this.position;
  }

  private collectSpans(): void {
    const tallies = [...this.committed, ...this.aborted];
    const spans = tallies.flatMap((tally) => tally.take(this.blockStart, this.framings, this.plan.settled));
    this.spans = joinSpans([...this.spans, ...spans]);
  }
}
