import { expect, test } from 'vitest';
import { retentionEnd } from './retention-end';

const at = (earliest, latest) => ({ kind: 'at', earliest: new Date(earliest), latest: new Date(latest) });
const never = (why) => ({ kind: 'never', why });

test.each([
  { config: { 'retention.ms': '500', 'segment.ms': '20' }, end: at(1500, 1520) },
  { config: { 'retention.ms': '0' }, end: at(1000, 604_801_000) },
  { config: { 'cleanup.policy': 'compact, delete', 'retention.ms': '500', 'segment.ms': '20' }, end: at(1500, 1520) },
  { config: { 'cleanup.policy': 'compact', 'retention.ms': '500' }, end: never('compacted') },
  { config: { 'cleanup.policy': '', 'retention.ms': '500' }, end: never('unlimited') },
  { config: { 'retention.ms': '-1', 'retention.bytes': '-1' }, end: never('unlimited') },
  { config: { 'retention.ms': '9223372036854775807' }, end: never('unlimited') },
  { config: { 'retention.ms': '-1', 'retention.bytes': '1000000' }, end: never('size') },
  { config: {}, end: { kind: 'unknown' } },
  { config: { 'retention.ms': '500' }, time: -1n, end: { kind: 'unknown' } },
])('$config gives $end.kind', ({ config, time = 1000n, end }) => {
  expect(retentionEnd(config, time)).toEqual(end);
});
