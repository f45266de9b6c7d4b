import { expect, test } from 'vitest';
import { cover } from './coverage';
import { planReadings } from './plan-readings';
import { isRecheckDue, planRecheck } from './plan-recheck';

const partitionOf = (topic, more = {}) => ({
  ...{ topic, partition: 0, bounds: { from: 0n, to: 8000n }, coverage: [], bytesPerOffset: 1024, awaited: false },
  ...more,
});

/** What is read, in order, if every reading just reaches its goal. */
function orderOf(partitions, capacity) {
  const order = [];
  for (const { plans } of planReadings(
    () => partitions,
    () => capacity,
  )) {
    for (const { topic, from, goal, settled } of plans) {
      const partition = partitions.find((each) => each.topic === topic);
      partition.coverage = cover(partition.coverage, [{ from, to: goal }]);
      order.push(`${topic} ${from}-${goal}${settled ? '' : ' unsettled'}`);
    }
  }
  return order;
}

test('what fits is read straight through, apart where a transaction is open', () => {
  const partition = partitionOf('a', { coverage: [{ from: 0n, to: 50n }], unsettledFrom: 7000n });
  expect(orderOf([partition], 1e9)).toEqual(['a 50-7000', 'a 7000-8000 unsettled']);
});

test('a backlog is read at its ends, then at even points, then ahead of its groups, then behind them', () => {
  const order = orderOf([partitionOf('a', { aheadOfGroups: 6500n })], 10_000);
  const probes = [4000, 2000, 6000, 1000, 3000, 5000, 7000].map((offset) => `a ${offset}-${offset + 1}`);
  expect(order.slice(0, 12)).toEqual(['a 7996-8000', 'a 0-1', ...probes, 'a 6500-7000', 'a 7001-7996', 'a 1-1000']);
});

test('a topic that a verdict waits for is finished before a smaller one', () => {
  const partitions = [partitionOf('small', { bytesPerOffset: 10 }), partitionOf('awaited', { awaited: true })];
  const order = orderOf(partitions, 10_000);
  expect(order.findLastIndex((each) => each.startsWith('awaited'))).toBeLessThan(order.indexOf('small 1-1000'));
});

const HOUR = 3_600_000;
const compacted = (bytesPerOffset, more = {}) => ({
  ...{ bounds: { from: 0n, to: 400n }, bytesPerOffset, movedAt: new Date(0), recheckFrom: null },
  ...more,
});

test.each([
  { size: 100, checked: 0, now: 0, due: true },
  { size: 100, checked: 8 * HOUR, now: 9 * HOUR, due: false },
  { size: 100, checked: 8 * HOUR, now: 10 * HOUR, due: true },
  { size: 100, checked: 1000 * HOUR, now: 1024 * HOUR, due: true },
  { size: 1e6, checked: 0, now: HOUR / 2, due: false },
  { size: 1e6, checked: 0, now: HOUR, due: true },
])(
  'a compacted partition of $size-byte records read at $checked is due at $now: $due',
  ({ size, checked, now, due }) => {
    expect(isRecheckDue(compacted(size, { recheckedAt: new Date(checked) }), new Date(now))).toBe(due);
  },
);

test('of a large compacted partition only superseded ids are read again, over several syncs', () => {
  const blocks = ['1', '2', '1', '2'].map((schemaRef, n) => {
    const [from, to] = [BigInt(n * 100), BigInt(n * 100 + 100)];
    return { from, to, spans: [{ side: 'value', framing: 'id', schemaRef, lastOffset: to - 1n }] };
  });
  expect(planRecheck(compacted(1e6), blocks, 1)).toMatchObject({ blocks: [blocks[0]], recheckFrom: 200n });
  const resumed = planRecheck(compacted(1e6, { recheckFrom: 200n }), blocks, 1);
  expect(resumed).toMatchObject({ blocks: [blocks[2]], recheckFrom: null });
});
