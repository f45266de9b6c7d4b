import fc from 'fast-check';
import { expect, test } from 'vitest';
import { unreadRanges } from './coverage';
import { MOST_BLOCKS, updateCensus } from './partition-census';
import { Reading } from './reading';
import { RecordColumns } from './record-columns';

const LOG_LENGTH = 3000;

/** Reads offsets `from` to `to` of a log whose record at each offset has the id `idAt(offset)`, in batches of ten. */
function read(from, to, idAt) {
  const range = { from: BigInt(from), to: BigInt(to), goal: BigInt(to) };
  const reading = new Reading({ ...range, topic: 't', partition: 0, blockWidth: 32n, settled: true, spareBytes: 0 });
  const records = new RecordColumns();
  records.count = 10;
  records.keys.fill(-1);
  for (let base = from - (from % 10); base < to; base += 10) {
    for (let delta = 0; delta < 10; delta++) {
      records.offsetDeltas[delta] = delta;
      records.values[delta] = idAt(base + delta);
    }
    reading.add({ from: BigInt(base), to: BigInt(base + 10) }, base, records, false);
  }
  return reading.take();
}

const step = fc.record({
  from: fc.nat(LOG_LENGTH - 1),
  length: fc.integer({ min: 1, max: 900 }),
  expired: fc.oneof(fc.constant(0), fc.nat(60)),
});

test('whatever is read, read again or expired, no covered record is lost and every exact count is right', () => {
  const property = fc.property(fc.array(step, { maxLength: 40, size: 'max' }), fc.nat(50), (steps, seed) => {
    const idAt = (offset) => (offset % (seed + 37) === 0 ? 9 : 1 + Math.floor(offset / 700));
    let census = { coverage: [], blocks: [] };
    let start = 0;
    for (const { from, length, expired } of steps) {
      start += expired;
      const range = [Math.max(from, start), Math.min(from + length, LOG_LENGTH)];
      const readings = range[0] < range[1] ? [read(...range, idAt)] : [];
      census = updateCensus(census, { from: BigInt(start), to: BigInt(LOG_LENGTH) }, readings);
    }

    expect(census.blocks.length).toBeLessThanOrEqual(MOST_BLOCKS);
    const counted = new Map();
    for (const span of census.blocks.flatMap((block) => block.spans)) {
      const offsets = [];
      for (let offset = Number(span.firstOffset); offset <= span.lastOffset; offset++) {
        if (String(idAt(offset)) === span.schemaRef) offsets.push(offset);
      }
      for (const offset of offsets) counted.set(offset, (counted.get(offset) ?? 0) + 1);
      expect(span.exact ? Number(span.count) === offsets.length : span.count >= offsets.length).toBe(true);
    }
    const covered = census.coverage.flatMap(({ from, to }) =>
      Array.from({ length: Number(to - from) }, (_, n) => Number(from) + n),
    );
    expect(covered.filter((offset) => counted.get(offset) !== 1)).toEqual([]);
    expect(counted.size).toBe(covered.length);
  });
  fc.assert(property, { seed: 5, numRuns: 150 });
});

test('storage does not grow with records, even when each looks like a new id', () => {
  const idAt = (offset) => (offset % 100 === 0 ? 7 : 2 ** 24 + offset);
  const { blocks } = updateCensus({ coverage: [], blocks: [] }, { from: 0n, to: 20_000n }, [read(0, 20_000, idAt)]);
  const spans = blocks.flatMap((block) => block.spans);
  const countOf = (chosen) => chosen.reduce((sum, span) => sum + span.count, 0n);
  expect(spans.length).toBeLessThanOrEqual(MOST_BLOCKS * 18);
  expect(countOf(spans)).toBe(20_000n);
  expect(countOf(spans.filter((span) => span.schemaRef === '7'))).toBe(200n);
});

test('a log that outgrows its budget keeps few ranges, with its oldest and its newest', () => {
  let census = { coverage: [], blocks: [] };
  for (let end = 10; end < 10_000; end += 100) {
    census = updateCensus(census, { from: 0n, to: BigInt(end) }, [read(end - 10, end, () => 1)]);
  }
  const unread = unreadRanges(census.coverage, { from: 0n, to: 9910n });
  expect(unread).toHaveLength(23);
  expect([unread[0].from, unread.at(-1).to]).toEqual([10n, 9900n]);
});
