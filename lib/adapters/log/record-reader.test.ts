import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { BATCH, CODECS } from '@/lib/domain/census/record-batch';
import { seededRandom } from '@/lib/domain/formats/seeded-random';
import { bodyOf } from '@/lib/domain/payloads/log-record';
import { scratchFolder } from '@/test/world';
import { Budget } from './budget';
import { withRecordReader } from './record-reader';
import { framed, writeSnapshot } from './snapshot/write-snapshot';

const recordOf = (n: number) => ({
  key: `k${n}`,
  value: framed(7, `body ${n}`),
  headers: { n: String(n) },
  timestamp: 1000 + n,
});
const records = Array.from({ length: 32 }, (_, n) => recordOf(n));

function read(snapshot: string, from: bigint, to: bigint, bytesLeft = Infinity) {
  const limits = { budget: new Budget(Infinity, bytesLeft), deadline: performance.now() + 60_000 };
  return withRecordReader({ snapshot, maxBytesPerSecond: 0, maxBytesPerDay: 0 }, limits, (readRecords) =>
    readRecords('t', [{ partition: 0, from, to }]),
  );
}

test.each(CODECS)('it gives the records of a range, compressed with %s', async (codec) => {
  const folder = scratchFolder();
  await writeSnapshot(folder, { topics: { t: { partitions: [records], codec } } });
  const found = (await read(folder, 15n, 17n)).records;
  expect(
    found.map(({ position, time, key, value, headers }) =>
      [position.offset, time, key?.bytes, value?.schemaRef, bodyOf(value), headers.get('n')].join(),
    ),
  ).toEqual(['15,1015,k15,7,body 15,15', '16,1016,k16,7,body 16,16']);
});

test('it passes over a record of over 1 MiB, holds 8 MiB at most, and stops where the budget is spent', async () => {
  const folder = scratchFolder();
  const large = Array.from({ length: 20 }, (_, n) => ({ value: Buffer.alloc(n === 0 ? 1100_000 : 1000_000) }));
  await writeSnapshot(folder, { topics: { t: { partitions: [large], codec: 'lz4' } } });
  expect((await read(folder, 0n, 20n)).records.map(({ position }) => position.offset).join('')).toBe('12345678');
  expect(await read(folder, 0n, 20n, 0)).toEqual({ records: [], problem: "The log's budget of bytes is spent." });
});

test('a damaged batch costs only its own records', async () => {
  const folder = scratchFolder();
  await writeSnapshot(folder, { topics: { t: { partitions: [records] } } });
  const segment = join(folder, 't-0', `${'0'.repeat(20)}.log`);
  const sound = readFileSync(segment);
  const firstEnd = BATCH.afterLength + sound.readInt32BE(BATCH.length);
  const random = seededRandom(3);
  for (let round = 0; round < 100; round++) {
    const at = BATCH.records + random.below(firstEnd - BATCH.records - 5);
    writeFileSync(segment, Buffer.from(sound).fill(round % 2 ? 0xff : random.below(256), at, at + 1 + random.below(5)));
    const found = (await read(folder, 0n, 32n)).records;
    expect(found.slice(-16).map(({ key }) => String(key?.bytes))).toEqual(records.slice(16).map(({ key }) => key));
  }
});
