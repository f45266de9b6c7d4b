import { expect, test } from 'vitest';
import { formatInstant, formatNumber, formatRelative } from './format';

const now = Date.parse('2027-01-10T12:00:00Z');

test.each([
  ['2027-01-10T11:59:30Z', 'just now'],
  ['2027-01-10T12:00:10Z', 'just now'],
  ['2027-01-10T11:56:00Z', '4 minutes ago'],
  ['2027-01-10T09:00:00Z', '3 hours ago'],
  ['2027-01-17T11:59:00Z', 'in 7 days'],
  ['2025-01-10T12:00:00Z', '2 years ago'],
])('%s is %s', (at, words) => {
  expect(formatRelative(at, now)).toBe(words);
});

test('an exact time names its zone', () => {
  expect(formatInstant('2027-01-10T00:05:09+01:00')).toBe('Jan 9, 2027, 23:05:09 UTC');
});

test('an offset keeps all its digits', () => {
  expect(formatNumber('9223372036854775807')).toBe('9,223,372,036,854,775,807');
});
