import { describe, expect, test } from 'vitest';
import { align } from '@/lib/domain/diff/align';
import { findChanges } from '@/lib/domain/diff/find-changes';
import type { Schema } from '@/lib/domain/formats/format';
import { formats, parseSchema } from '@/lib/domain/formats/formats';
import { meaningRules } from './find-findings';
import { avro, findingsOf, gistOf, proto } from './findings.fixture';
import { markedFinding } from './marked-finding';

const total = (doc: string, more = {}) => ({ name: 'total', type: 'long', doc, ...more });
const [cents, dollars] = [total('In cents.'), total('In dollars.')];
const idsOf = (...pair: Parameters<typeof findingsOf>) => findingsOf(...pair).map(({ id }) => id);
const reprinted = (schema: Schema) => parseSchema(schema.format, { schema: formats[schema.format].print(schema) });

describe("a finding's id", () => {
  const [id] = idsOf(avro(cents), avro(dollars));

  test('survives a reprint, an unrelated edit, a synonym and a contract', () => {
    const note = { name: 'note', type: 'string' };
    expect(id).toMatch(/^[\da-f]{16}$/);
    expect(idsOf(reprinted(avro(cents)), reprinted(avro(dollars)))).toEqual([id]);
    expect(idsOf(avro(note, cents), avro(dollars))).toEqual([id]);
    expect(idsOf(avro(cents), avro(total('The total, in US dollars')))).toEqual([id]);
    expect(
      idsOf(avro(cents), avro(dollars), { contract: { eventId: 'total', fields: { total: { unit: 'pence' } } } }),
    ).toEqual([id]);
  });

  test('survives a shorter path to its type', () => {
    const money = (field: object) => ({ type: 'record', name: 'Money', fields: [field] });
    const line = (field: object) => ({
      name: 'line',
      type: { type: 'record', name: 'Line', fields: [{ name: 'price', type: money(field) }] },
    });
    const tax = { name: 'tax', type: 'Money' };
    expect(idsOf(avro(line(cents), tax), avro(line(dollars), tax))).toEqual(
      idsOf(avro(line(cents)), avro(line(dollars))),
    );
  });

  test('differs wherever a signer would read something else', () => {
    const timeout = (doc: string) => ({ name: 'wait', type: 'int', default: 5, doc });
    const ids = [
      idsOf(avro(cents), avro(dollars)),
      idsOf(avro(dollars), avro(cents)),
      idsOf(avro(cents), avro(total('In euros.'))),
      idsOf(avro(cents), avro(total('In dollars per hour.'))),
      idsOf(avro(cents), avro(total('In dollars.', { type: 'double' }))),
      idsOf(avro({ ...cents, name: 'tax' }), avro({ ...dollars, name: 'tax' })),
      idsOf(avro(total('Gross.')), avro(total('Net.'))),
      idsOf(avro(total('Gross.')), avro(total('Net of refunds.'))),
      idsOf(avro(cents), avro(cents, timeout('In seconds.'))),
      idsOf(avro(cents), avro(cents, timeout('In hours.'))),
      idsOf(avro(total('Paid by the guest.')), avro(total('Waived by the guest.'))),
      idsOf(avro(total('Paid by the guest.')), avro(total('Disputed by the guest.'))),
      idsOf(proto('int32 a = 1; int32 b = 2;'), proto('int32 b = 1; int32 a = 2; // Gross.')),
      idsOf(proto('int32 a = 1; int32 b = 2;'), proto('int32 b = 1; int32 a = 2; // Net.')),
      idsOf(proto('string note = 1;'), proto('string zone = 1;')),
      idsOf(proto('string note = 1;'), proto('message M {} M zone = 1;')),
    ];
    expect(ids.every((each) => each.length === 1)).toBe(true);
    expect(new Set(ids.flat()).size).toBe(ids.length);
  });
});

describe('one edit gives one finding', () => {
  test('where it troubles several rules', () => {
    expect(findingsOf(avro(cents), avro(total('In dollars.', { type: 'double' })))).toMatchObject([
      { title: 'cents → dollars', effect: expect.stringContaining('Also changed: long → double.') },
    ]);
  });

  test("in Debezium's before and after", () => {
    const envelope = (field: object) =>
      avro(
        { name: 'before', type: ['null', { type: 'record', name: 'Value', fields: [field] }] },
        { name: 'after', type: ['null', 'Value'] },
      );
    expect(findingsOf(envelope(cents), envelope(dollars))).toMatchObject([{ paths: ['before.total', 'after.total'] }]);
  });

  test('where two fields exchange their numbers', () => {
    const found = findingsOf(
      proto('string origin = 1; string destination = 2;'),
      proto('string origin = 2; string destination = 1;'),
    );
    expect(found).toMatchObject([{ rule: 'meaning/number-reused', paths: ['origin', 'destination'] }]);
  });

  test('and two fields with the same edit give two', () => {
    const tax = (field: object) => ({ ...field, name: 'tax' });
    expect(findingsOf(avro(cents, tax(cents)), avro(dollars, tax(dollars)))).toHaveLength(2);
  });
});

test('a change that gets no new schema id says so', () => {
  const before = proto('int64 total = 1; // cents');
  expect(findingsOf(before, proto('int64 total = 1; // dollars'))[0].effect).toContain(
    "won't tell old records from new",
  );
  expect(findingsOf(before, proto('int64 total = 1; // dollars\nbool paid = 2;'))[0].effect).not.toContain('log');
  expect(findingsOf(avro(cents), avro(dollars))[0].effect).not.toContain('log');
});

test.each([
  [{ subject: 'orders-key' }, ['key-schema-changed: a new version of a key']],
  [{ subject: 'orders-key', keyIdsInHeaders: true }, []],
  [{ subject: 'orders-value' }, []],
])('a reworded doc under %j', (more, gists) => {
  expect(gistOf(avro(cents), avro(total('Cents.')), more)).toEqual(gists);
  expect(gistOf(avro(cents), reprinted(avro(cents)), more)).toEqual([]);
});

test.each([
  [{ eventId: 'total' }, ['promised-field-changed: the event id loses a field']],
  [{ orderingKey: ['total'] }, ['promised-field-changed: the ordering key loses a field']],
  [{ invariants: ['total is the sum of the lines.'] }, ['promised-field-changed: an invariant loses a field']],
  [{ eventId: 'id', invariants: ['subtotal is positive'] }, []],
])('removing a field under the contract %j', (contract, gists) => {
  const id = { name: 'id', type: 'string' };
  expect(gistOf(avro(id, cents), avro(id), { contract })).toEqual(gists);
});

test('a marked change is a finding whose id its reason leaves alone', () => {
  const pair = { before: avro(total('Owed.')), after: avro(total('Asked for.')) };
  const [change] = findChanges(pair, align({ before: pair.before.model, after: pair.after.model }));
  expect(markedFinding(change, 'Not the same.')).toMatchObject({
    id: markedFinding(change, 'Another reason.').id,
    path: 'total',
    evidence: { before: 'Owed.', after: 'Asked for.' },
  });
});

test('no rule id repeats', () => {
  expect(new Set(meaningRules.map(({ id }) => id)).size).toBe(meaningRules.length);
});

test.each([
  '(',
  'in ',
  '1 ',
  'null means ',
  'if ',
  'a, ',
  'e.g. ',
  'not ',
  'first ',
  ' ',
  '\n',
  'A',
  '9',
  'start end ',
])('a doc of twenty thousand %j is judged', (piece) => {
  const long = piece.repeat(20_000);
  expect(gistOf(avro(total(`In cents. ${long}x`)), avro(total(`In dollars. ${long}y`)))).toEqual([
    'unit-changed: cents → dollars',
  ]);
});
