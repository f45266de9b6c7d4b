import { beforeAll, expect, test } from 'vitest';
import { runAvroJava } from '@/scripts/rig/avro-java';
import { avroPair } from '@/test/avro-pairs';
import { avro } from './avro';
import { avroCodec } from './avro-codec';
import { sampleValuesOf } from './sample-values';

const PAIRS = Number(process.env.READERSHIP_AVRO_PAIRS ?? 2000);
const RECORDS = 5;

function makeCase(seed: number) {
  const texts = avroPair(seed);
  const pair = { reader: avro.parse({ schema: texts.reader }), writer: avro.parse({ schema: texts.writer }) };
  const breakages = avro.breakages(pair);
  const counterexamples = breakages
    .map((breakage) => ({ ...breakage, ...avro.counterexample(pair, breakage) }))
    .filter((example) => example.found);
  const hasRecords = sampleValuesOf(pair.writer).sizeOf(pair.writer.root) < Infinity;
  const generated = Array.from({ length: hasRecords ? RECORDS : 0 }, (_, n) =>
    avroCodec.generate(pair.writer, seed + n),
  );
  const records = [...counterexamples.map(({ record }) => record), ...generated];
  return {
    label: `seed ${seed}\nreader ${texts.reader}\nwriter ${texts.writer}`,
    pair,
    breakages,
    counterexamples,
    bytes: records.map((record) => avroCodec.encode(pair.writer, record)),
    // Java alone overlooks a record's name, and in a union falls back on any other record whose fields fit.
    javaIsLaxer:
      breakages.some(({ rule, message }) => rule !== 'avro/type-mismatch' && message.includes('may put record ')) ||
      (texts.renamesRecord && breakages.length > 0),
  };
}

// Java can't parse a float whose default is a string that is no number. We call that default unusable.
const javaParses = (seed: number) => !/"type":"(float|double)","default":"A?"/.test(avroPair(seed).reader);

let cases: (ReturnType<typeof makeCase> & { java: Awaited<ReturnType<typeof runAvroJava<'read'>>>[number] })[];

beforeAll(async () => {
  const made = [...Array(PAIRS).keys()].filter(javaParses).map(makeCase);
  const answers = await runAvroJava(
    'read',
    made.map(({ pair, bytes }) => ({
      reader: pair.reader.source,
      writer: pair.writer.source,
      records: bytes.map((record) => Buffer.from(record).toString('base64')),
    })),
  );
  cases = made.map((each, index) => ({ ...each, java: answers[index] }));
});

test("the registry's answer is that of Java's checker", () => {
  for (const { label, pair, java } of cases) expect(avro.registryAccepts(pair), label).toBe(java.compatible);
});

test("Java's decoder reads every record of a pair on which nothing is said to fail", () => {
  const decodable = cases.filter(({ breakages }) => breakages.every(({ effect }) => effect === 'garbles'));
  expect(decodable.length).toBeGreaterThan(PAIRS / 4);
  for (const { label, java } of decodable)
    expect(
      java.records.filter(({ error }) => error),
      label,
    ).toEqual([]);
});

test("Java's decoder fails on every counterexample, and every rule has some", () => {
  const proved = new Set<string>();
  for (const { label, counterexamples, java } of cases.filter(({ javaIsLaxer }) => !javaIsLaxer)) {
    counterexamples.forEach(({ effect, rule, record }, index) => {
      if (effect === 'garbles') return;
      expect(java.records[index].error, `${rule} ${record}\n${label}`).toBeDefined();
      proved.add(rule);
    });
  }
  expect([...proved].sort()).toEqual(avro.rules.map(({ id }) => id).sort());
});

test("the codec gives what Java's decoder gives", () => {
  const outcome = (decode: () => string) => {
    try {
      // Java keeps the entries of a map in an order of its own.
      return JSON.parse(decode());
    } catch {
      return 'throws';
    }
  };
  for (const { label, pair, bytes, java } of cases.filter(({ javaIsLaxer }) => !javaIsLaxer)) {
    const readBack = (base64: string) =>
      avroCodec.decode({ ...pair, writer: pair.reader }, Buffer.from(base64, 'base64'));
    const theirs = java.records.map((record) =>
      record.bytes === undefined ? 'throws' : JSON.parse(readBack(record.bytes)),
    );
    expect(
      bytes.map((record) => outcome(() => avroCodec.decode(pair, record))),
      label,
    ).toEqual(theirs);
  }
});
