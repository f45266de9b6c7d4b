import { expect, test } from 'vitest';
import { meetPoison } from './meet-poison';

const NOW = 3_600_000;
const minutesAgo = (minutes) => NOW - minutes * 60_000;

test.each([
  { when: 'it is past the record', offset: 1001, meets: undefined },
  { when: 'it stands on an old record', offset: 1000, meets: 'stuck' },
  { when: 'it stands on a record written a moment ago', offset: 1000, written: 1, meets: 'ahead' },
  { when: 'it has long stood on one with a recent timestamp', offset: 1000, written: 1, moved: 9, meets: 'stuck' },
  { when: 'its members have long stood within a poll of it', offset: 900, moved: 9, hasMembers: true, meets: 'stuck' },
  { when: 'its members are moving towards it', offset: 900, hasMembers: true, meets: 'ahead' },
  { when: 'it sleeps near it', offset: 900, moved: 9, meets: 'ahead' },
  { when: 'its members stand far before it', offset: 100, moved: 9, hasMembers: true, meets: 'ahead' },
])('when $when: $meets', ({ offset, written = 30, moved = 0, hasMembers = false, meets }) => {
  const time = BigInt(minutesAgo(written));
  const span = { firstOffset: 1000n, lastOffset: 1000n, firstTime: time, lastTime: time, count: 1n, exact: true };
  const reader = { offset: BigInt(offset), hasMembers, movedAt: new Date(minutesAgo(moved)) };
  expect(meetPoison({ ...span, offsets: [1000n] }, reader, new Date(NOW))).toEqual(
    meets && { offset: 1000n, stuck: meets === 'stuck' },
  );
});
