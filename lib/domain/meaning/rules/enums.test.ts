import { expect, test } from 'vitest';
import { avro, gistOf, proto } from '../findings.fixture';

const status = (symbols: string, fallback?: string) =>
  avro({ name: 'status', type: { type: 'enum', name: 'Status', symbols: symbols.split(' '), default: fallback } });

test.each([
  [status('PAID DUE', 'PAID'), status('PAID DUE VOID', 'PAID'), ['symbol-becomes-default: VOID read as PAID']],
  [status('PAID DUE VOID', 'PAID'), status('PAID DUE', 'PAID'), ['symbol-becomes-default: VOID read as PAID']],
  [status('PAID DUE', 'PAID'), status('PAID DUE', 'DUE'), ['enum-default-changed: default PAID → DUE']],
  [status('PAID DUE'), status('PAID DUE VOID'), []],
  [status('PAID DUE'), status('PAID DUE VOID', 'VOID'), []],
  [status('PAID DUE', 'PAID'), status('DUE PAID', 'PAID'), []],
])('Avro enum %#', (before, after, gists) => {
  expect(gistOf(before, after)).toEqual(gists);
});

const state = (symbols: string) => proto(`enum State {\nSTATE_UNSPECIFIED = 0;\n${symbols}\n}\nState state = 1;`);

test.each([
  ['PAID = 1; DUE = 2;', 'DUE = 1; PAID = 2;', ['symbol-renumbered: PAID renumbered']],
  ['PAID = 1;', 'REFUNDED = 1;', ['symbol-renumbered: PAID → REFUNDED']],
  [
    'PAID = 1; // The bank has settled it.',
    'PAID = 1; // The card was swiped.',
    [expect.stringContaining('doc-says-otherwise')],
  ],
  ['PAID = 1; // The bank has settled it.', 'PAID = 1; // Settled by the bank, in full.', []],
  ['Paid = 1;', 'STATE_PAID = 1;', []],
  ['PAID = 1;', 'PAID = 1; DUE = 2;', []],
])('proto3: %s → %s', (before, after, gists) => {
  expect(gistOf(state(before), state(after))).toEqual(gists);
});

test("a closed enum's new symbol is read as the field's default", () => {
  const closed = (more: string) =>
    proto(`enum State { PAID = 1; DUE = 2; ${more} } optional State state = 1 [default = DUE];`, 'proto2');
  expect(gistOf(closed(''), closed('VOID = 3;'))).toEqual(['symbol-becomes-default: VOID read as DUE']);
});
