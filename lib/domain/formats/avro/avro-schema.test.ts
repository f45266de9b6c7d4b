import { describe, expect, test } from 'vitest';
import type { RecordType } from '@/lib/domain/schema/model';
import { enumOf, field, fixed, parseAvro, record } from '@/test/avro-builders';
import { avro } from './avro';

const rootOf = (schema: string) => avro.parse({ schema }).model.root as RecordType;
const money = { name: 'shop.Money', schema: JSON.stringify(record('shop.Money', [field('cents', 'long')])) };
const order = JSON.stringify(record('shop.Order', [field('total', 'Money')]));

describe('parsing', () => {
  test.each([
    [
      record('A', [field('a', 'strng')]),
      'Type "strng" is defined neither here nor in a reference. Did you mean "string"?',
    ],
    [record('x.A', [field('a', 'integer')]), 'Type "x.integer" is defined neither'],
    [record('A', [field('a', [null, 'int'])]), 'write "null", in quotes'],
    [record('A', [{ name: 'a' }]), '"type" is missing'],
    [record('A', [field('a', 'int'), field('a', 'int')]), 'two fields named "a"'],
    [record('A', [field('a', 'int', { order: 'up' })]), '"order" must be'],
    [record('A', [field('a', 'int', { aliases: 'b' })]), '"aliases" must be a list of strings'],
    [{ type: 'record', name: 'A' }, 'needs a list of "fields"'],
    [{ type: { type: 'string' } }, '"type" must be a string'],
    [['int', 'null', { type: 'int', logicalType: 'date' }], 'holds int twice'],
    [['int', ['null']], "can't hold another union"],
    [enumOf('E', ['A', 'A']), 'lists "A" twice'],
    [enumOf('E', ['A'], { default: 'B' }), 'not a symbol'],
    [fixed('F', -1), 'needs a "size"'],
    [fixed('int', 1), 'name of the primitive'],
    [record('A', [field('a', fixed('F', 1)), field('b', fixed('F', 2))]), 'F is defined twice'],
    [7, '7 is not a type'],
  ])('refuses %j', (schema, problem) => {
    expect(() => parseAvro(schema)).toThrow(
      expect.objectContaining({ name: 'SchemaError', problem: expect.stringContaining(problem) }),
    );
  });

  test.each([
    ['String', ' Did you mean "string"?'],
    ['Money', ' Did you mean "bank.Money"?'],
    ['Ordr', ' Did you mean "Order"?'],
    ['Line', ''],
  ])('suggests a type for %s only where one is near', (typed, hint) => {
    const schema = record('shop.Order', [field('a', fixed('bank.Money', 8)), field('b', typed)]);
    expect(() => parseAvro(schema)).toThrow(`nor in a reference.${hint} (line 1`);
  });

  test('an error points at its cause, in the text that has it', () => {
    const schema = '{"type": "record", "name": "A", "fields": [\r\n  {"name": "a", "type": "Missing"}]}';
    expect(() => avro.parse({ schema })).toThrow(
      expect.objectContaining({ line: 2, column: 25, reference: undefined }),
    );
    expect(() => avro.parse({ schema: '"A"', references: [{ name: 'a.avsc', schema }] })).toThrow(
      expect.objectContaining({ line: 2, column: 25, reference: 'a.avsc' }),
    );
  });

  test('takes comments, a byte-order mark, an error type, and use before definition', () => {
    const fields = [field('a', 'Later'), field('b', record('Later', [field('back', ['null', 'A'])]))];
    const root = rootOf(`\uFEFF// note\n${JSON.stringify(record('A', fields, { type: 'error' }))}`);
    expect(root.fields[0].type).toBe(root.fields[1].type);
    expect(root.fields[0].type).toMatchObject({ kind: 'record', name: 'Later' });
  });

  test('takes a type from a reference, also where the text repeats its definition', () => {
    const repeated = JSON.stringify(record('shop.Order', [field('total', JSON.parse(money.schema))]));
    for (const schema of [order, repeated]) {
      const { fields } = avro.parse({ schema, references: [money] }).model.root as RecordType;
      expect(fields[0].type).toMatchObject({ name: 'shop.Money', fields: [{ name: 'cents' }] });
    }
  });

  test('names the references that a text needs', () => {
    const fields = [field('a', ['Money', 'geo.Point', 'Own']), field('b', 'Money'), field('c', fixed('Own', 1))];
    expect(avro.neededReferences(JSON.stringify(record('shop.Order', fields)))).toEqual(['shop.Money', 'geo.Point']);
  });
});

describe('the model', () => {
  test("keeps a 64-bit default's digits, and tells null from none", () => {
    const { fields } = rootOf(`{"type": "record", "name": "A", "fields": [
      {"name": "max", "type": "long", "default": 9223372036854775807},
      {"name": "__proto__", "type": ["null", "int"], "default": null},
      {"name": "constructor", "type": ["null", "int"]}]}`);
    expect(fields.map(({ name, presence, default: value }) => [name, presence, value])).toEqual([
      ['max', 'defaulted', '9223372036854775807'],
      ['__proto__', 'defaulted', 'null'],
      ['constructor', 'required', undefined],
    ]);
  });

  test("has logical types, constraints and flat attributes, but not Java's string class", () => {
    const decimal = { ...fixed('D', 8), logicalType: 'decimal', precision: 9, 'connect.parameters': { scale: 2 } };
    const text = { type: 'string', 'avro.java.string': 'String' };
    const { fields } = parseAvro(record('A', [field('a', decimal, { unit: 'cents' }), field('b', text)])).model
      .root as RecordType;
    expect(fields[0]).toMatchObject({
      attributes: new Map([['unit', 'cents']]),
      type: {
        family: 'bytes',
        logicalType: 'decimal',
        constraints: new Map(Object.entries({ name: 'D', size: '8', precision: '9', scale: '0' })),
        attributes: new Map([['connect.parameters.scale', '2']]),
      },
    });
    expect(fields[1].type.attributes.size).toBe(0);
  });
});

describe('canonical text', () => {
  const withField = (type: unknown, more?: object) => record('shop.A', [field('a', type, more)]);
  const textOf = (schema: unknown) => avro.canonicalText(parseAvro(schema));

  test.each([
    ['a primitive in braces', withField('string'), withField({ type: 'string', 'avro.java.string': 'String' })],
    ['namespaces', withField(fixed('F', 1)), record('A', [field('a', fixed('shop.F', 1))], { namespace: 'shop' })],
    ['key order', withField('int', { x: { p: 1, q: 2 }, y: 0 }), withField('int', { y: 0, x: { q: 2, p: 1 } })],
    ['what the registry drops', withField('int'), withField({ type: 'int', doc: 'Dropped' }, { order: 'ascending' })],
    ['a quoted number', withField('double', { default: 1.5 }), withField('double', { default: '1.5' })],
  ])('ignores %s', (_, one, other) => expect(textOf(one)).toBe(textOf(other)));

  test('ignores whether a type is inline or in a reference', () => {
    const inline = record('shop.Order', [field('total', JSON.parse(money.schema))]);
    expect(avro.canonicalText(avro.parse({ schema: order, references: [money] }))).toBe(textOf(inline));
  });

  test('has everything that carries meaning', () => {
    const extras = [
      {},
      { doc: 'a' },
      { default: 0 },
      { default: null },
      { aliases: ['b'] },
      { unit: 'ms' },
      { order: 'ignore' },
    ];
    const types = [
      { type: 'long', logicalType: 'time-micros' },
      enumOf('E', ['A']),
      enumOf('E', ['A'], { default: 'A' }),
    ];
    const texts = [...extras.map((more) => withField('long', more)), ...types.map((type) => withField(type))].map(
      textOf,
    );
    const digits = ['9007199254740992', '9007199254740993'].map((value) =>
      avro.canonicalText(avro.parse({ schema: JSON.stringify(withField('long', { default: 7 })).replace('7', value) })),
    );
    expect(new Set([...texts, ...digits]).size).toBe(texts.length + 2);
  });
});

test('printing gives one layout, and leaves a reference a name', () => {
  const schema =
    '{"fields":[{"default":{"cents":9223372036854775807},"type":"shop.Money","name":"a"}],"name":"shop.A","type":"record"}';
  expect(avro.print(avro.parse({ schema, references: [money] }))).toBe(`{
  "type": "record",
  "name": "A",
  "namespace": "shop",
  "fields": [
    {
      "name": "a",
      "type": "Money",
      "default": {
        "cents": 9223372036854775807
      }
    }
  ]
}
`);
});

describe('a proposal', () => {
  const refusalsOf = (schema: string) =>
    avro.proposalRefusals(avro.parse({ schema })).map(({ code, path }) => `${code} ${path}`);

  test.each([
    ['"long"', '9223372036854775807', true],
    ['"long"', '9223372036854775808', false],
    ['"int"', '2147483648', false],
    ['"int"', '1.0', false],
    ['"float"', '"NaN"', true],
    ['"float"', '"none"', false],
    ['"string"', 'null', false],
    ['["null", "string"]', '"a"', true],
    ['{"type": "array", "items": "int"}', '[1, "2"]', false],
    [JSON.stringify(record('B', [field('constructor', 'int', { default: 1 })])), '{}', true],
    [JSON.stringify(record('B', [field('x', 'int')])), '{}', false],
    ['"A"', '{}', false],
    ['["A", "null"]', 'null', true],
    ['["A", "null"]', '{"a": null}', false],
  ])('with %s defaulting to %s is accepted: %s', (type, value, accepted) => {
    const schema = `{"type": "record", "name": "A", "fields": [{"name": "a", "type": ${type}, "default": ${value}}]}`;
    expect(refusalsOf(schema)).toEqual(accepted ? [] : ['INVALID_DEFAULT a']);
  });

  test('is refused for names that a stored version may have', () => {
    const schema = record('my-team.A', [field('1st', 'int'), field('state', enumOf('ok.E', ['in progress']))]);
    expect(refusalsOf(JSON.stringify(schema))).toEqual(['INVALID_NAME ', 'INVALID_NAME 1st', 'INVALID_NAME state']);
  });
});
