import fc from 'fast-check';
import { compressSync } from 'snappy';
import { expect, test } from 'vitest';
import { Reading } from '@/lib/domain/census/reading';
import { BATCH, CODECS, splitBatches, viewOf } from '@/lib/domain/census/record-batch';
import { countBatches } from './count-batches';
import { encodeBatch } from './snapshot/encode-batch';
import { framed } from './snapshot/write-snapshot';

const hex = (text) => Buffer.from(text.replaceAll(/[ -]/g, ''), 'hex');
const GUID = '0f8fad5b-d9cb-469f-a165-70867728950e';

function batchOf(base, records, options = {}) {
  const placed = records.map((record, n) => ({ offset: BigInt(base + n), timestamp: 1000, ...record }));
  return encodeBatch(placed, options);
}

async function count(batches, to = 1000n) {
  const plan = { topic: 't', partition: 0, from: 0n, to, goal: to, blockWidth: 10_000n, settled: true, spareBytes: 0 };
  const reading = new Reading(plan);
  const bytes = Buffer.concat(batches);
  await countBatches(reading, bytes, splitBatches(viewOf(bytes)), []);
  const { coverage, blocks } = reading.take();
  return { coverage, spans: blocks.flatMap((block) => block.spans), problem: reading.problem?.message };
}

test.each([
  { what: "Confluent's prefix", value: hex('00 00000007 ff'), is: 'id 7' },
  { what: 'a prefix and no payload', value: hex('00 7fffffff'), is: 'id 2147483647' },
  { what: 'Protobuf message indexes', value: hex('00 00000007 04 02 00 0801'), is: 'id 7' },
  { what: "Apicurio's 64-bit prefix", value: hex('00 0000000000000007 ff'), is: 'id 7' },
  { what: 'a raw long', value: hex('0000000000000007'), is: 'id 0' },
  { what: 'a raw int', value: hex('00000007'), is: 'unframed' },
  { what: 'JSON', value: '{"a":1}', is: 'unframed' },
  { what: 'no bytes', value: '', is: 'empty' },
  { what: 'null', value: null, is: 'tombstone' },
  { what: "Glue's prefix", value: hex(`03 05 ${GUID}`), is: 'glue' },
  { what: 'single-object Avro', value: hex('c301 0102030405060708'), is: 'avro-single-object' },
  { what: 'a GUID header', value: framed(1), headers: { __value_schema_id: hex(`01 ${GUID} 00`) }, is: `guid ${GUID}` },
  { what: 'an id header, no bytes', value: '', headers: { __value_schema_id: hex('00 00000007') }, is: 'id 7' },
  { what: 'an id header, null', value: null, headers: { __value_schema_id: hex('00 00000007') }, is: 'tombstone' },
  { what: 'a broken id header', value: framed(1), headers: { __value_schema_id: 'x' }, is: 'unframed' },
  { what: 'a null id header', value: framed(1), headers: { __value_schema_id: null }, is: 'id 1' },
  { what: "the key's header", value: framed(1), headers: { __key_schema_id: hex('00 00000007') }, is: 'id 1' },
  { what: 'other headers', value: framed(1), headers: { __value_schema_ix: hex('00 00000007'), a: null }, is: 'id 1' },
  { what: 'two id headers', value: 'x', headers: [5, 6].map((id) => ['__value_schema_id', framed(id)]), is: 'id 6' },
  {
    what: "Apicurio's header",
    value: 'x',
    headers: { 'apicurio.value.globalId': hex('0000000000000009') },
    is: 'id 9',
  },
  {
    what: "both of Apicurio's headers",
    value: 'x',
    headers: {
      'apicurio.value.contentId': hex('0000000000000004'),
      'apicurio.value.globalId': hex('0000000000000009'),
    },
    is: 'id 4',
  },
])('$what is $is', async ({ value, headers, is }) => {
  const { spans } = await count([batchOf(0, [{ value, headers }])]);
  expect(spans.map(({ side, framing, schemaRef }) => `${side} ${framing} ${schemaRef}`.trim())).toEqual([
    `value ${is}`,
  ]);
});

test('timestamps may go back, or far ahead', async () => {
  const times = [1_700_000_000_000, 5, 4_000_000_000_000];
  const { spans } = await count([
    batchOf(
      0,
      times.map((timestamp) => ({ value: framed(1), timestamp })),
    ),
  ]);
  expect(spans).toMatchObject([{ firstTime: 5n, lastTime: 4_000_000_000_000n, offsets: [0n, 1n, 2n] }]);
});

test("snappy in Java's framing, in several blocks", async () => {
  const plain = batchOf(0, Array(50).fill({ value: framed(3, 'payload') }));
  const blocks = [plain.subarray(BATCH.records, 200), plain.subarray(200)].flatMap((part) => {
    const block = compressSync(part);
    return [framed(block.length).subarray(1), block];
  });
  const batch = Buffer.concat([plain.subarray(0, BATCH.records), hex('82534e4150505900 00000001 00000001'), ...blocks]);
  batch.writeInt32BE(batch.length - BATCH.afterLength, BATCH.length);
  batch.writeInt16BE(CODECS.indexOf('snappy'), BATCH.attributes);
  expect((await count([batch])).spans).toMatchObject([{ schemaRef: '3', count: 50n }]);
});

test('an empty batch, a gap and a batch that is cut off', async () => {
  const empty = batchOf(0, [{ value: 'x' }]).subarray(0, BATCH.records);
  empty.writeInt32BE(BATCH.records - BATCH.afterLength, BATCH.length);
  empty.writeInt32BE(0, BATCH.count);
  const whole = batchOf(20, [{ value: framed(1) }, { value: framed(1), offset: 25n }]);
  expect(await count([empty, whole, batchOf(26, [{ value: framed(2) }]).subarray(0, -1)])).toMatchObject({
    coverage: [{ from: 0n, to: 26n }],
    spans: [{ schemaRef: '1', firstOffset: 20n, lastOffset: 25n, count: 2n }],
  });
});

test.each(CODECS)('a damaged %s batch is left unread and named, and its neighbours are counted', async (codec) => {
  const batches = Array.from({ length: 40 }, (_, n) =>
    batchOf(n * 10, Array(10).fill({ value: framed(1) }), { codec }),
  );
  batches[20].fill(0xee, BATCH.records + 12);
  const { coverage, spans, problem } = await count(batches);
  expect(coverage).toEqual([
    { from: 0n, to: 200n },
    { from: 210n, to: 400n },
  ]);
  expect(spans.map((span) => span.count)).toEqual([200n, 190n]);
  expect(problem).toContain('The batch at offset 200');
});

test('codecs may change from batch to batch', async () => {
  const batches = Array.from({ length: 60 }, (_, n) =>
    batchOf(n * 2, Array(2).fill({ value: framed(n % 2) }), { codec: CODECS[Math.floor(n / 4) % CODECS.length] }),
  );
  expect(await count(batches)).toMatchObject({ problem: undefined, spans: [{ count: 60n }, { count: 60n }] });
});

test('an unknown codec and an old message format are named', async () => {
  const [unknown, old] = [batchOf(0, [{ value: 'x' }]), batchOf(0, [{ value: 'x' }])];
  unknown.writeInt16BE(7, BATCH.attributes);
  old.writeInt8(1, BATCH.magic);
  expect(await count([unknown])).toMatchObject({ coverage: [], problem: expect.stringContaining('codec, number 7') });
  expect(await count([old])).toMatchObject({ coverage: [], problem: expect.stringContaining('before Kafka 0.11') });
});

test('no change to a byte makes the walk throw, or count a record outside its coverage', async () => {
  const records = Array(5).fill({ key: 'k', value: framed(1, 'abc'), headers: { __key_schema_id: framed(2) } });
  const damage = fc.array(fc.tuple(fc.nat(), fc.nat(255)), { minLength: 1, maxLength: 3 });
  const property = fc.asyncProperty(fc.constantFrom(...CODECS), damage, async (codec, changes) => {
    const bytes = Buffer.concat([0, 5, 10].map((base) => batchOf(base, records, { codec })));
    for (const [at, byte] of changes) bytes[at % bytes.length] = byte;
    const { coverage, spans } = await count([bytes], 15n);
    const isCovered = (span) => coverage.some(({ from, to }) => from <= span.firstOffset && span.lastOffset < to);
    expect(spans.filter((span) => !isCovered(span))).toEqual([]);
  });
  await fc.assert(property, { seed: 5, numRuns: 2000 });
});
