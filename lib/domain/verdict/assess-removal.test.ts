import { describe, expect, test } from 'vitest';
import { parseSchema } from '@/lib/domain/formats/formats';
import {
  avro,
  check,
  daysFromNow,
  gist,
  LOG,
  NOW,
  optional,
  proto,
  reader,
  record,
  REGISTRY,
  removal,
  required,
  topic,
  world,
} from './world.fixture';

const id = required('id');
const needsTotal = avro(id, required('total'));
const toleratesTotal = avro(id, optional('total'));
const lacksTotal = avro(id);

describe('who blocks the removal of a field', () => {
  const cases = [
    { whose: 'schema lacks it', schema: lacksTotal, is: 'safe' },
    {
      whose: 'schema needs it, though its code never looks',
      schema: needsTotal,
      uses: ['id'],
      is: 'blocked: needs-field',
    },
    {
      whose: 'schema tolerates its absence, and uses has it',
      schema: toleratesTotal,
      uses: ['total'],
      is: 'blocked: uses-field',
    },
    { whose: 'schema tolerates its absence, and uses is left out', schema: toleratesTotal, is: 'blocked: uses-field' },
    { whose: 'schema tolerates its absence, and uses omits it', schema: toleratesTotal, uses: ['id'], is: 'safe' },
    { whose: 'schema tolerates its absence, and uses is empty', schema: toleratesTotal, uses: [], is: 'safe' },
    { whose: 'uses has it, with no schema', uses: ['total'], is: 'blocked: uses-field' },
    { whose: 'uses omits it, with no schema', uses: ['id'], is: 'safe' },
    { whose: 'manifest has neither', is: 'unknown: unknown-uses' },
    { whose: 'schema is the latest', schema: { kind: 'latest' }, uses: ['id'], is: 'blocked: needs-field' },
    {
      whose: 'schema is not known',
      schema: { kind: 'unknown', why: 'never published' },
      is: 'unknown: unknown-schema',
    },
  ];

  test.each(cases)('a reader whose $whose: $is', ({ schema, uses, is }) => {
    const evidence = world([needsTotal], { readers: [reader(schema, { uses })] });
    expect(gist(removal('total', evidence))).toBe(is);
    expect(gist(check(lacksTotal, evidence))).toBe(is);
  });

  test('a reason names the reader, the field and the next step', () => {
    const ruling = removal(
      'total',
      world([needsTotal], { readers: [reader(needsTotal, { serviceVersion: '1.4.2' })] }),
    );
    expect(ruling.reasons).toMatchObject([
      { service: 'billing', serviceVersion: '1.4.2', group: 'billing', field: 'total' },
    ]);
    expect(ruling.reasons[0].message).toBe(
      'The schema of billing 1.4.2 requires total, with no default: without it, every record fails to decode. ' +
        'Deploy a version of billing whose schema drops total.',
    );
  });

  test('each reader has its own result, worst first, and an unclaimed group is one', () => {
    const readers = [reader(lacksTotal, { service: 'analytics' }), reader(needsTotal)];
    const ruling = removal(
      'total',
      world([needsTotal], { readers, unclaimedGroups: [{ group: 'etl', topic: 'orders' }] }),
    );
    expect(ruling.readers.map(({ service, group, verdict }) => [service ?? group, verdict])).toEqual([
      ['billing', 'blocked'],
      ['etl', 'unknown'],
      ['analytics', 'safe'],
    ]);
    expect(ruling.readers[2].summary).toBe('Its schema lacks the field.');
  });

  test('a replaced version still blocks, and the reason says until when', () => {
    const readers = [reader(needsTotal, { countsUntil: daysFromNow(1) }), reader(lacksTotal, { serviceVersion: '2' })];
    const { reasons } = removal('total', world([needsTotal], { readers }));
    expect(reasons).toMatchObject([{ serviceVersion: '1', endsAt: daysFromNow(1).toISOString() }]);
    expect(reasons[0].message).toMatch(/counts until 2030-06-02 12:00 UTC.*record-undeployment --version 1/);
  });

  test('an unknown field is refused, with the nearest', () => {
    expect(() => removal('totl', world([needsTotal]))).toThrow('has a field "totl". Did you mean "total"?');
  });

  test('a field that only an old version has can be asked about', () => {
    expect(gist(removal('total', world([needsTotal, lacksTotal], { readers: [reader(needsTotal)] })))).toBe(
      'blocked: needs-field',
    );
  });
});

describe('paths', () => {
  const line = (...fields) => ({ type: 'array', items: record('Line', ...fields) });
  const [sku, qty] = [optional('sku'), optional('qty')];
  const full = avro(id, optional('lines', line(sku, qty)));
  const without = { lines: avro(id), 'lines.sku': avro(id, optional('lines', line(qty))) };

  describe.each([{ kind: 'a schema', schema: full }, { kind: 'no schema' }])('with $kind', ({ schema }) => {
    test.each([
      { field: 'lines.sku', uses: 'lines.sku', is: 'blocked' },
      { field: 'lines.sku', uses: 'lines', is: 'blocked' },
      { field: 'lines', uses: 'lines.qty', is: 'blocked' },
      { field: 'lines.sku', uses: 'lines.qty', is: 'safe' },
      { field: 'lines', uses: 'id', is: 'safe' },
    ])('removing $field from a reader of $uses is $is', ({ field, uses, is }) => {
      const evidence = world([full], { readers: [reader(schema, { uses: [uses] })] });
      expect([removal(field, evidence).verdict, check(without[field], evidence).verdict]).toEqual([is, is]);
    });
  });

  test('a field of a shared type goes from every path that reaches it', () => {
    const addresses = (...fields) =>
      avro(required('billing', record('Address', ...fields)), required('shipping', 'Address'));
    const schema = addresses(optional('zip'), optional('city'));
    const evidence = world([schema], { readers: [reader(schema, { uses: ['shipping.zip'] })] });
    expect(removal('billing.zip', evidence).reasons[0].problem).toContain('billing.zip (as shipping.zip)');
    expect(gist(removal('billing.city', evidence))).toBe('safe');
    expect(gist(check(addresses(optional('city')), evidence))).toBe('blocked: uses-field');
  });

  test('fields that only look alike are not one field', () => {
    const schema = avro(required('a', record('A', optional('zip'))), required('b', record('B', optional('zip'))));
    expect(gist(removal('a.zip', world([schema], { readers: [reader(schema, { uses: ['b.zip'] })] })))).toBe('safe');
  });

  test('a namesake in another branch of a union does not hide a loss', () => {
    const payment = (...card) =>
      avro(required('pay', [record('Card', optional('x'), ...card), record('Bank', optional('ref'))]));
    const schema = payment(optional('ref'));
    for (const own of [schema, undefined]) {
      expect(gist(check(payment(), world([schema], { readers: [reader(own, { uses: ['pay.ref'] })] })))).toBe(
        'blocked: uses-field',
      );
    }
  });

  test('map values and recursive types are followed', () => {
    const schema = avro(optional('note'), required('parts', { type: 'map', values: 'Order' }));
    expect(gist(removal('note', world([schema], { readers: [reader(schema, { uses: ['parts.parts.note'] })] })))).toBe(
      'blocked: uses-field',
    );
    expect(gist(removal('note', world([schema], { readers: [reader(undefined, { uses: ['parts'] })] })))).toBe(
      'blocked: uses-field',
    );
  });
});

describe('identity', () => {
  const renamed = avro(id, optional('sum', 'long', { aliases: ['total'] }));
  const renamedAgain = avro(id, optional('gross', 'long', { aliases: ['sum'] }));

  test.each([
    { who: 'an old schema', schema: toleratesTotal, uses: ['total'] },
    {
      who: 'a name of its own, with an alias',
      schema: avro(optional('mine', 'long', { aliases: ['gross'] })),
      uses: ['mine'],
    },
    { who: 'an old name and no schema', uses: ['total'] },
  ])('an alias does not hide a reader with $who', ({ schema, uses }) => {
    const evidence = world([toleratesTotal, renamed, renamedAgain], { readers: [reader(schema, { uses })] });
    expect(gist(removal('gross', evidence))).toBe('blocked: uses-field');
  });

  test('a reader of the old name, which lost the value to a rename, still stops its removal', () => {
    const evidence = world([toleratesTotal, renamed], { readers: [reader(undefined, { uses: ['total'] })] });
    expect(gist(check(lacksTotal, evidence))).toBe('blocked: uses-field');
  });

  test.each([
    { who: 'no schema', is: 'blocked' },
    { who: 'a schema without the alias', schema: toleratesTotal, is: 'blocked' },
    { who: 'the alias', schema: avro(optional('total', 'long', { aliases: ['sum'] })), is: 'safe' },
  ])('an Avro rename, for a reader with $who, is $is', ({ schema, is }) => {
    const { reasons } = check(renamed, world([toleratesTotal], { readers: [reader(schema, { uses: ['total'] })] }));
    expect(reasons.some(({ code }) => code === 'uses-field') ? 'blocked' : 'safe').toBe(is);
  });

  const [before, after] = ['int64 id = 1; int64 total = 2;', 'int64 id = 1; int64 sum = 2;'];

  test('a Protobuf rename hides no reader, and is a removal only for one with no schema', () => {
    const [withSchema, without] = [reader(proto(before), { uses: ['total'] }), reader(undefined, { uses: ['total'] })];
    for (const each of [withSchema, without]) {
      expect(gist(removal('sum', world([proto(before), proto(after)], { readers: [each] })))).toBe(
        'blocked: uses-field',
      );
    }
    expect(check(proto(after), world([proto(before)], { readers: [withSchema] })).verdict).not.toBe('blocked');
    expect(check(proto(after), world([proto(before)], { readers: [without] })).reasons[0].problem).toContain(
      'is called sum',
    );
  });

  test('proto3 never needs a field, and proto2 needs a required one', () => {
    const proto2 = parseSchema('PROTOBUF', {
      schema: 'message Order { optional int64 id = 1; required int64 total = 2; }',
    });
    const verdictOf = (schema) =>
      gist(removal('total', world([schema], { readers: [reader(schema, { uses: ['id'] })] })));
    expect([verdictOf(proto(before)), verdictOf(proto2)]).toEqual(['safe', 'blocked: needs-field']);
  });

  test('JSON Schema needs a required property, and an open object hides no loss', () => {
    const object = (properties, required) =>
      parseSchema('JSON', { schema: JSON.stringify({ type: 'object', properties, required }) });
    const [text, line] = [
      { type: 'string' },
      (properties) => ({ type: 'array', items: { type: 'object', properties } }),
    ];
    const full = object({ id: text, total: text, lines: line({ sku: text, qty: text }) }, ['total']);
    const evidence = world([full], { readers: [reader(full, { uses: ['lines.sku'] })] });
    expect(['total', 'lines.sku', 'lines.qty'].map((field) => gist(removal(field, evidence)))).toEqual([
      'blocked: needs-field',
      'blocked: uses-field',
      'safe',
    ]);
    expect(gist(check(object({ id: text, total: text, lines: line({ qty: text }) }, ['total']), evidence))).toBe(
      'blocked: uses-field',
    );
    const wider = object({ id: text, total: text, lines: line({ sku: text, qty: text }), note: text }, ['total']);
    expect(gist(check(wider, world([full])))).toBe('safe');
  });

  test("a reader of a file's second message blocks that message's fields alone", () => {
    const refund = 'message Refund { int64 total = 2; }';
    const evidence = world([proto(before, refund)], { readers: [reader(proto(before, refund, 'Refund'))] });
    expect([removal('total', evidence).verdict, removal('Refund.total', evidence).verdict]).toEqual([
      'safe',
      'blocked',
    ]);
    expect(check(proto(before, 'message Refund { reserved 2; }'), evidence).verdict).toBe('blocked');
  });
});

describe('readers that we may not know', () => {
  const readers = [reader(lacksTotal)];
  const old = new Date(NOW.getTime() - 16 * 60_000);

  test.each([
    {
      when: 'a group is unclaimed',
      given: { unclaimedGroups: [{ group: 'etl', topic: 'orders' }] },
      is: 'unclaimed-group',
    },
    {
      when: 'the broker may hide groups',
      given: { sources: [REGISTRY, { ...LOG, listsAllGroups: false }] },
      is: 'hidden-groups',
    },
    {
      when: 'the topic is forbidden',
      given: { topics: [topic([], {}, { problem: 'Not authorized' })] },
      is: 'hidden-groups',
    },
    { when: 'there is no log', given: { sources: [REGISTRY], topics: [] }, is: 'hidden-groups' },
    { when: 'no reader is known', given: { readers: [] }, is: 'no-known-reader' },
    { when: 'the log is old', given: { sources: [REGISTRY, { ...LOG, evidenceAt: old }] }, is: 'stale-evidence' },
    { when: 'the registry is old', given: { sources: [{ ...REGISTRY, evidenceAt: old }, LOG] }, is: 'stale-evidence' },
    {
      when: 'the log was never read',
      given: { sources: [REGISTRY, { ...LOG, evidenceAt: undefined }], topics: [] },
      is: 'stale-evidence',
    },
  ])('a removal is unknown when $when, and a nullable field is still safe', ({ given, is }) => {
    const evidence = world([needsTotal], { readers, ...given });
    expect(gist(removal('total', evidence))).toBe(`unknown: ${is}`);
    expect(gist(check(lacksTotal, evidence))).toBe(`unknown: ${is}`);
    expect(gist(check(avro(id, required('total'), optional('note')), evidence))).toBe('safe');
  });

  test.each([
    { when: 'its owner confirms that nobody reads it', given: { readers: [], confirmedUnread: true } },
    {
      when: 'an old log holds none of its topics',
      given: { sources: [REGISTRY, LOG, { ...LOG, name: 'other', evidenceAt: old }] },
    },
    { when: 'it is on no topic', given: { topics: [] } },
    {
      when: 'there is no log, and nobody names a topic',
      given: { sources: [REGISTRY], topics: [], readers: [reader(lacksTotal, { topic: undefined, group: undefined })] },
    },
  ])('a removal is safe when $when, and says who cannot be seen', ({ given }) => {
    const evidence = world([needsTotal], { readers, ...given });
    for (const ruling of [removal('total', evidence), check(lacksTotal, evidence)]) {
      expect([gist(ruling), ruling.warnings.map(({ code }) => code)]).toEqual(['safe', ['unseen-readers']]);
    }
  });
});
