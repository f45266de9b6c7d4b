import { expect, test } from 'vitest';
import { decide } from './decide';
import { avro, daysFromNow, gist, optional, reader, REGISTRY, required, topic, world, writer } from './world.fixture';

const [v1, v2] = [avro(required('id')), avro(required('id'), optional('note'))];
const deletion = (given, version = 1) => decide({ kind: 'deletion', version }, world([v1, v2], given));
const half = topic([[2]]);

test.each([
  { when: 'nothing holds or uses it', given: { readers: [reader(v2), reader({ kind: 'latest' })] }, is: 'safe' },
  {
    when: 'its records are retained',
    given: { topics: [topic([[1, 2]], { billing: [2] })] },
    is: 'blocked: records-retained',
  },
  { when: 'a consumer reads with it', given: { readers: [reader(v1)] }, is: 'blocked: version-in-use' },
  { when: 'a producer writes it', given: { writers: [writer(v1)] }, is: 'blocked: version-in-use' },
  { when: 'an archive holds it', given: { readers: [reader(v2, { replaysFrom: 1 })] }, is: 'blocked: version-in-use' },
  {
    when: 'offsets are unread',
    given: { topics: [{ ...half, partitions: [{ ...half.partitions[0], unread: [{ from: 0n, to: 1n }] }] }] },
    is: 'unknown: unread-offsets',
  },
  { when: 'there is no log', given: { sources: [REGISTRY], topics: [] }, is: 'unknown: log-unavailable' },
  { when: 'the evidence is old', given: { now: daysFromNow(1) }, is: 'unknown: stale-evidence' },
])('deleting a version when $when: $is', ({ given, is }) => {
  expect(gist(deletion(given))).toBe(is);
});

test('a refusal says when the records can be gone', () => {
  expect(deletion({ topics: [topic([[1, 2]])] }).reasons[0].endsAt).toBe(daysFromNow(10).toISOString());
});

test('an unknown version is refused', () => {
  expect(() => deletion({}, 7)).toThrow('has no version 7. Its versions are 1, 2.');
});
