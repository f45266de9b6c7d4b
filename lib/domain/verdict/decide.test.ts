import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { codecs } from '@/lib/domain/formats/codecs';
import { parseSchema } from '@/lib/domain/formats/formats';
import { check, deployReader, deployWriter, reader, removal, topic, world, writer } from './world.fixture';

const NAMES = ['a', 'b', 'c', 'd'];
const REQUIRED = 'required';

/** A shape gives each name `null`, or its kind and presence. Each format writes it in its own way. */
const FORMATS = {
  AVRO: {
    text: (fields) =>
      JSON.stringify({
        type: 'record',
        name: 'Order',
        fields: fields.map(({ name, kind, presence }) => ({
          name,
          type: kind === 'text' ? 'string' : 'long',
          ...(presence !== REQUIRED && { default: kind === 'text' ? '' : 0 }),
        })),
      }),
  },
  PROTOBUF: {
    text: (fields) =>
      `syntax = "proto2"; message Order { ${fields
        .map(
          ({ name, kind, presence }) =>
            `${presence} ${kind === 'text' ? 'string' : 'int32'} ${name} = ${NAMES.indexOf(name) + 1};`,
        )
        .join(' ')} }`,
  },
  JSON: {
    text: (fields) =>
      JSON.stringify({
        type: 'object',
        properties: Object.fromEntries(
          fields.map(({ name, kind }) => [name, { type: kind === 'text' ? 'string' : 'integer' }]),
        ),
        required: fields.filter(({ presence }) => presence === REQUIRED).map(({ name }) => name),
      }),
  },
};

const weighted = (...choices) =>
  fc.oneof(...choices.map(([weight, value]) => ({ weight, arbitrary: fc.constant(value) })));
const shapes = fc
  .tuple(
    ...NAMES.map((name) =>
      fc.record({
        name: fc.constant(name),
        kind: weighted([15, 'number'], [1, 'text']),
        presence: weighted([6, 'optional'], [1, REQUIRED], [2, null]),
      }),
    ),
  )
  .map((fields) => fields.filter(({ presence }) => presence !== null));

const readers = fc.record({
  shape: fc.option(shapes, { nil: undefined }),
  uses: fc.subarray(NAMES),
  replays: weighted([3, false], [1, true]),
  offsets: fc.array(fc.nat(6), { maxLength: 2 }),
});

const worlds = fc.array(shapes, { minLength: 1, maxLength: 3 }).chain((versions) => {
  const version = fc.integer({ min: 1, max: versions.length });
  return fc.record({
    versions: fc.constant(versions),
    partitions: fc.array(fc.array(version, { maxLength: 4 }), { minLength: 1, maxLength: 2 }),
    produced: version,
    read: readers,
    next: shapes,
  });
});

/** The same world twice: as evidence for the verdict, and as records that are really encoded and decoded. */
function build(format, { versions, partitions, produced, read }) {
  const parse = (shape) => parseSchema(format, { schema: FORMATS[format].text(shape) });
  const has = (shape, name) => shape.some((field) => field.name === name);
  const uses = read.uses.filter((name) => (read.shape ? [read.shape] : versions).some((shape) => has(shape, name)));
  const own = read.shape && parse(read.shape);
  const schemas = versions.map(parse);

  /** Whether the reader fails on a record, or doesn't get the value of a used field that `earlier` shapes had. */
  const suffers = (shape, earlier) => {
    const schema = parse(shape);
    // A writer may leave an optional field out, except in Avro. That is a fault only if decoding then fails.
    const sparse = format === 'AVRO' ? shape : shape.filter(({ presence }) => presence === REQUIRED);
    const recordOf = (fields) =>
      Object.fromEntries(fields.map(({ name, kind }) => [name, kind === 'text' ? 'seven' : 7]));
    const [full, least] = [shape, sparse].map((fields) =>
      codecs[format].encode(schema, JSON.stringify(recordOf(fields))),
    );
    const decode = (bytes) => JSON.parse(codecs[format].decode({ reader: own ?? schema, writer: schema }, bytes));
    try {
      decode(least);
      const got = decode(full);
      return uses.some((name) =>
        has(shape, name)
          ? String(got[name]) !== String(recordOf(shape)[name])
          : earlier.some((each) => has(each, name)),
      );
    } catch {
      return true;
    }
  };
  const suffersFrom = (version) => suffers(versions[version - 1], versions.slice(0, version - 1));

  // The producer wrote last, so nothing but the log and it says what is written.
  const records = partitions.map((entries, index) => (index === 0 ? [...entries, produced] : entries));
  const log = topic(
    records.map((entries, index) => entries.map((version) => [version, index === 0 ? 20 : 21])),
    { billing: read.offsets },
  );
  const ahead = records.flatMap((entries, index) => {
    const offset = read.offsets[index];
    return entries.slice(read.replays || offset === undefined || offset > entries.length ? 0 : offset);
  });
  const deployed = reader(own, { uses, replays: read.replays });
  const writers = [writer({ kind: 'fixed', schema: schemas[produced - 1], version: produced })];
  const evidenceWith = (more) => world(schemas, { topics: [log], writers, ...more });
  return { parse, has, suffers, suffersFrom, ahead, deployed, evidenceWith };
}

function holds(property) {
  const seen = new Set();
  fc.assert(
    fc.property(worlds, (given) => void seen.add(property(given))),
    { seed: 7, numRuns: 150 },
  );
  expect([...seen]).toEqual(expect.arrayContaining(['safe', 'blocked']));
}

describe.each(Object.keys(FORMATS))('in random %s worlds, no safe fails and no blocked lacks a cause', (format) => {
  test("for a consumer's deployment", () => {
    holds((given) => {
      const { suffersFrom, ahead, deployed, evidenceWith } = build(format, given);
      const { verdict } = deployReader(deployed, evidenceWith());
      expect(verdict === 'blocked').toBe([...ahead, given.produced].some(suffersFrom));
      const newer = given.versions.map((_, index) => index + 1).slice(given.produced);
      if (verdict === 'safe') expect(newer.some(suffersFrom)).toBe(false);
      return verdict;
    });
  });

  test("for a proposal, and for its producer's deployment", () => {
    holds((given) => {
      const { parse, suffers, suffersFrom, deployed, evidenceWith } = build(format, given);
      fc.pre(!suffersFrom(given.produced) && !suffersFrom(given.versions.length));
      const evidence = evidenceWith({ readers: [deployed] });
      const { verdict } = check(parse(given.next), evidence);
      expect(verdict === 'blocked').toBe(suffers(given.next, given.versions));
      const deployment = deployWriter(writer(parse(given.next), { serviceVersion: '2' }), evidence);
      if (deployment.verdict === 'blocked') expect(verdict).toBe('blocked');
      else expect(suffers(given.next, [given.versions[given.produced - 1]])).toBe(false);
      return verdict;
    });
  });

  test('for a removal', () => {
    holds((given) => {
      const { has, suffers, suffersFrom, deployed, evidenceWith } = build(format, given);
      const latest = given.versions.at(-1);
      fc.pre(has(latest, 'a') && !suffersFrom(given.versions.length));
      const { verdict } = removal('a', evidenceWith({ readers: [deployed] }));
      expect(verdict).toBe(suffers(latest.slice(1), given.versions) ? 'blocked' : 'safe');
      return verdict;
    });
  });
});
