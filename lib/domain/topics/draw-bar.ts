import type { OffsetRange } from '@/lib/domain/census/coverage';
import { groupBy } from '@/lib/domain/group-by';
import type { Axis } from './map-axis';
import type { Extent } from './tally';

export interface DrawnSpan extends Extent {
  /** Its place in the map's list of kinds. */
  kind: number;
  poison: boolean;
  /** Of its first records. */
  offsets: readonly bigint[];
}

/** Along a bar, from 0 to 1. */
interface Stretch {
  from: number;
  to: number;
}

export interface Bar {
  /** In order, none overlapping. One has several kinds where their records are interleaved. */
  segments: (Stretch & { kinds: number[] })[];
  /** Drawn over the segments, since one record in a million would otherwise not show. */
  poison: Stretch[];
  unread: Stretch[];
}

/** Gaps and slivers under this share of a bar are too small to see. */
const GRAIN = 0.01;

export function drawBar(spans: readonly DrawnSpan[], unread: readonly OffsetRange[], axis: Axis): Bar {
  const stretchOf = ([from, to]: [number, number]): Stretch => ({ from: round(from), to: round(to) });
  const sound = groupBy(
    spans.filter(({ poison }) => !poison),
    ({ kind }) => kind,
  );
  const runs = [...sound].flatMap(([kind, ofKind]) =>
    joinNear(ofKind.map((span) => stretchOf(axis.ofRecords(span)))).map((run) => ({ ...widened(run), kind })),
  );
  const poison = spans
    .filter((span) => span.poison)
    .flatMap(({ offsets, count, firstOffset, lastOffset }): OffsetRange[] => {
      const listed = offsets.map((offset) => ({ from: offset, to: offset + 1n }));
      // Beyond those that are listed, we know only where the last one is.
      return count > offsets.length
        ? [...listed, { from: offsets.at(-1) ?? firstOffset, to: lastOffset + 1n }]
        : listed;
    });
  const place = (ranges: readonly OffsetRange[]) =>
    joinNear(ranges.map(({ from, to }) => stretchOf([axis.ofOffset(from), axis.ofOffset(to)])));
  return { segments: segmentsOf(runs), poison: place(poison), unread: place(unread) };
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

function segmentsOf(runs: readonly (Stretch & { kind: number })[]): Bar['segments'] {
  const edges = [...new Set(runs.flatMap(({ from, to }) => [from, to]))].sort((a, b) => a - b);
  const segments: Bar['segments'] = [];
  for (const [index, to] of edges.entries()) {
    const from = edges[index - 1] ?? to;
    const kinds = [...new Set(runs.filter((run) => run.from < to && run.to > from).map(({ kind }) => kind))];
    if (from === to || kinds.length === 0) continue;
    kinds.sort((a, b) => a - b);
    const last = segments.at(-1);
    const addsNothing = last?.to === from && kinds.every((kind) => last.kinds.includes(kind));
    if (addsNothing && (to - from < GRAIN || kinds.length === last.kinds.length)) last.to = to;
    else segments.push({ from, to, kinds });
  }
  return segments;
}
