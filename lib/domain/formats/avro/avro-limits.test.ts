import { expect, test } from 'vitest';
import { field, parseAvro, parsePair, record } from '@/test/avro-builders';
import { avro } from './avro';
import { avroCodec } from './avro-codec';

const range = (length: number) => [...Array(length).keys()];
const listing = (types: object[]) =>
  record(
    'Root',
    types.map((type, index) => field(`f${index}`, type)),
  );

const nested = (depth: number, leaf: string) =>
  range(depth).reduce<unknown>((inner, level) => ['null', record(`T${level}`, [field('next', inner)])], leaf);
const chained = (length: number, leaf: string) =>
  listing(range(length).map((n) => record(`T${n}`, [field('next', ['null', n === length - 1 ? leaf : `T${n + 1}`])])));

// Each takes longer than any test may, or overflows the stack, if a walk forgets what it has seen.
test.each<[string, (leaf: string) => unknown]>([
  ['200 levels', (leaf) => nested(200, leaf)],
  ['a chain of 300 names', (leaf) => chained(300, leaf)],
  [
    '2¹⁰⁰ paths',
    (leaf) =>
      listing(
        range(100).map((n) =>
          record(
            `T${n}`,
            ['a', 'b'].map((name) => field(name, ['null', n === 0 ? leaf : `T${n - 1}`])),
          ),
        ),
      ),
  ],
  [
    '60 types that all hold one another',
    (leaf) =>
      listing(
        range(60).map((n) =>
          record(`T${n}`, [field('any', [n === 59 ? leaf : 'int', 'null', ...range(60).map((other) => `T${other}`)])]),
        ),
      ),
  ],
  [
    'a recursive union of 2,000 records',
    (leaf) =>
      record('Root', [
        field(
          'any',
          range(2000).map((n) =>
            record(`T${n}`, [field('up', ['null', 'Root']), field('v', n === 1999 ? leaf : 'int')]),
          ),
        ),
      ]),
  ],
])('everything works on %s', (_, build) => {
  const pair = parsePair(build('int'), build('string'));
  const same = parsePair(build('int'), build('int'));
  for (let round = 0; round < 3; round++) expect([pair, same].map(avro.registryAccepts)).toEqual([false, true]);
  expect(avro.registryAnswer(pair).refusals).not.toEqual([]);
  expect(avro.breakages(same)).toEqual([]);
  expect(avro.proposalRefusals(pair.reader)).toEqual([]);
  expect(avro.canonicalText(avro.parse({ schema: avro.print(pair.reader) }))).toBe(avro.canonicalText(same.reader));

  const { record: example, error } = avro.counterexample(pair, avro.breakages(pair)[0]) as {
    record: string;
    error: string;
  };
  expect(() => avroCodec.decode(pair, avroCodec.encode(pair.writer, example))).toThrow(error);
  const generated = avroCodec.generate(same.writer, 1);
  expect(avroCodec.decode(same, avroCodec.encode(same.writer, generated))).toBe(generated);
});

test('the longest chain of names is compared', () => {
  const pair = parsePair(chained(999, 'int'), chained(999, 'string'));
  expect(avro.registryAccepts(pair)).toBe(false);
  expect(avro.breakages(pair)).toMatchObject([{ rule: 'avro/missing-union-branch', path: 'f998.next' }]);
});

test('endless nesting in corrupt bytes is refused', () => {
  const list = record('A', [field('next', ['A', 'null'])]);
  expect(() => avroCodec.decode(parsePair(list, list), new Uint8Array(100_000))).toThrow('too deep or too wide');
});

test('deeper nesting is refused', () => {
  expect(() => parseAvro(nested(201, 'int'))).toThrow('nested more than 200 levels deep');
  expect(() => parseAvro(chained(20_000, 'int'))).toThrow('more than 1000 levels deep');
});

test('a schema whose smallest record is astronomical gets none', () => {
  const doubling = listing(
    range(100).map((n) =>
      record(
        `T${n}`,
        ['a', 'b'].map((name) => field(name, n === 0 ? 'int' : `T${n - 1}`)),
      ),
    ),
  );
  expect(() => avroCodec.generate(parseAvro(doubling), 1)).toThrow('no record of under 100,000 values');
});
