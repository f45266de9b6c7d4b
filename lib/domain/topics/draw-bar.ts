import type { OffsetRange } from '@/lib/domain/census/coverage';
import { groupBy } from '@/lib/domain/group-by';
import type { Axis } from './map-axis';
import type { PoisonSpan } from './meet-poison';
import { type Extent, joinExtents } from './tally';

interface SoundSpan extends Extent {
  /** Its place in the map's list of kinds. */
  kind: number;
  isTombstones: boolean;
}

interface Contents {
  sound: readonly SoundSpan[];
  poison: readonly PoisonSpan[];
  unread: readonly OffsetRange[];
}

/** Along a bar, from 0 to 1. */
interface Stretch {
  from: number;
  to: number;
}

interface Run extends Stretch {
  kind: number;
  isTombstones: boolean;
  spans: Extent[];
}

interface Segment extends Stretch {
  /** Several where their records are interleaved. */
  kinds: number[];
  /** Of its first and last record, where it is one kind's whole run. */
  offsets?: { first: bigint; last: bigint };
}

export interface Bar {
  /** In order, none overlapping. */
  segments: Segment[];
  /** Drawn over the segments, since one record in a million would otherwise not show. */
  poison: Stretch[];
  unread: Stretch[];
}

/** Gaps and slivers under this share of a bar are too small to see. */
const GRAIN = 0.01;

export function drawBar({ sound, poison, unread }: Contents, axis: Axis): Bar {
  const stretchOf = ([from, to]: [number, number]): Stretch => ({ from: round(from), to: round(to) });
  const runs = [...groupBy(sound, ({ kind }) => kind)].flatMap(([kind, ofKind]) => {
    const placed = ofKind.map((span) => ({ ...stretchOf(axis.ofRecords(span)), span }));
    return joinNear(placed).map((run): Run => {
      const inside = placed.filter(({ from }) => from >= run.from && from <= run.to);
      return { ...widened(run), kind, isTombstones: ofKind[0].isTombstones, spans: inside.map(({ span }) => span) };
    });
  });
  const place = (ranges: readonly OffsetRange[]) =>
    joinNear(ranges.map(({ from, to }) => stretchOf([axis.ofOffset(from), axis.ofOffset(to)])));
  return { segments: segmentsOf(runs), poison: place(poison.flatMap(rangesOf)), unread: place(unread) };
}

function rangesOf({ offsets, count, firstOffset, lastOffset }: PoisonSpan): OffsetRange[] {
  const listed = offsets.map((offset) => ({ from: offset, to: offset + 1n }));
  // Beyond those that are listed, we know only where the last one is.
  return count > offsets.length ? [...listed, { from: offsets.at(-1) ?? firstOffset, to: lastOffset + 1n }] : listed;
}

function round(share: number): number {
  return Math.round(share * 10_000) / 10_000;
}

function joinNear(stretches: Stretch[]): Stretch[] {
  const joined: Stretch[] = [];
  for (const { from, to } of stretches.sort((a, b) => a.from - b.from)) {
    const last = joined.at(-1);
    if (last && from - last.to < GRAIN) last.to = Math.max(last.to, to);
    else joined.push({ from, to });
  }
  return joined;
}

/** A version with a single record left is the one that people look for. */
function widened({ from, to }: Stretch): Stretch {
  const start = Math.min(from, 1 - GRAIN / 2);
  return { from: start, to: Math.max(to, round(start + GRAIN / 2)) };
}

function segmentsOf(runs: readonly Run[]): Segment[] {
  const edges = [...new Set(runs.flatMap(({ from, to }) => [from, to]))].sort((a, b) => a - b);
  const segments: Segment[] = [];
  for (const [index, to] of edges.entries()) {
    const from = edges[index - 1] ?? to;
    const here = runs.filter((run) => run.from < to && run.to > from);
    // Tombstones lie scattered all over a compacted topic, and would blur every version.
    const shown = here.every((run) => run.isTombstones) ? here : here.filter((run) => !run.isTombstones);
    const kinds = [...new Set(shown.map(({ kind }) => kind))];
    if (from === to || kinds.length === 0) continue;
    kinds.sort((a, b) => a - b);
    const last = segments.at(-1);
    const addsNothing = last?.to === from && kinds.every((kind) => last.kinds.includes(kind));
    if (addsNothing && (to - from < GRAIN || kinds.length === last.kinds.length)) last.to = to;
    else segments.push({ from, to, kinds });
  }
  return segments.map((segment) => ({ ...segment, ...offsetsOf(segment, runs) }));
}

function offsetsOf({ from, to, kinds }: Segment, runs: readonly Run[]): Pick<Segment, 'offsets'> {
  const run = runs.find(
    (each) => each.kind === kinds[0] && each.from > from - GRAIN && each.to < to + GRAIN && each.to > from,
  );
  const [first, ...others] = kinds.length === 1 && run && run.to - run.from > to - from - GRAIN ? run.spans : [];
  if (!first) return {};
  const { firstOffset, lastOffset } = joinExtents([first, ...others]);
  return { offsets: { first: firstOffset, last: lastOffset } };
}
