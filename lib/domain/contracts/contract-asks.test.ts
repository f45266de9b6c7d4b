import { expect, test } from 'vitest';
import { contractAsks } from './contract-asks';

const readers = [
  { team: 'payments', uses: ['total'] },
  { team: 'insights', uses: ['id'] },
];
const asks = (before, after, round = 0) =>
  contractAsks({ before: { owner: 'shop', ...before }, after: { owner: 'shop', ...after }, readers, round });
const total = (terms: object) => ({ fields: { total: terms } });
const EVERYONE = ['shop', 'payments', 'insights'];

test.each([
  [{ eventId: 'id' }, { eventId: 'ref' }, EVERYONE],
  [{ orderingKey: ['a', 'b'] }, { orderingKey: ['b', 'a'] }, EVERYONE],
  [{ kind: 'full-state' }, { kind: 'notification' }, EVERYONE],
  [{ replaySafe: true }, { replaySafe: false }, EVERYONE],
  [{ replaySafe: false }, {}, EVERYONE],
  [{ retention: '30d' }, { retention: '7d' }, EVERYONE],
  [{ invariants: ['total > 0'] }, { invariants: ['total >= 0'] }, EVERYONE],
  [total({ unit: 'cents' }), total({ unit: 'dollars' }), ['shop', 'payments']],
  [total({ nullMeans: 'free' }), total({ nullMeans: 'not priced' }), ['shop', 'payments']],
  [total({ personal: true }), total({ personal: false }), ['shop']],
  [{}, { owner: 'growth' }, ['shop']],
])('%j → %j is signed by %j', (before, after, teams) => {
  expect(asks(before, after)).toMatchObject([{ teams }]);
});

test.each([
  [{}, { eventId: 'id', replaySafe: false, ...total({ unit: 'cents' }) }],
  [{ description: 'Old.' }, { description: 'New.', successor: 'orders.v2-value' }],
  [{ retention: '7d' }, { retention: '168h' }],
  [{ invariants: ['A holds.', 'B holds'] }, { invariants: ['b holds.', 'A holds'] }],
  [total({ unit: 'ms' }), total({ unit: 'milliseconds' })],
  [total({ personal: false }), total({ personal: true })],
])('%j → %j needs nobody', (before, after) => {
  expect(asks(before, after)).toEqual([]);
});

test('the same change in a later round is a new finding', () => {
  const idIn = (round: number) => asks({ replaySafe: true }, { replaySafe: false }, round)[0].finding.id;
  expect(idIn(0)).toBe(idIn(0));
  expect(idIn(2)).not.toBe(idIn(0));
});
