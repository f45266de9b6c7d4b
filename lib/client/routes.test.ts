import { expect, test } from 'vitest';
import { decodeParams, returnAddress, routes } from './routes';

test.each(['orders-value', 'google/type/money.proto', '100%', 'a%2Fb', 'a b?c#d', ':.eu:ünï'])(
  'the subject %s is one segment, and comes back as it went in',
  (subject) => {
    const segments = new URL(routes.diff('production', subject), 'http://localhost').pathname.split('/');
    expect(segments).toHaveLength(5);
    expect(decodeParams({ subject: segments[3] })).toEqual({ subject });
  },
);

test('a query keeps zero and drops what is empty', () => {
  expect(routes.diff('production', 'a', { before: 0, after: undefined, q: '', view: 'a&b' })).toBe(
    '/production/subjects/a/diff?before=0&view=a%26b',
  );
});

test.each([
  ['/production/subjects/a%2Fb?q=1', '/production/subjects/a%2Fb?q=1'],
  ['https://example.com/', '/'],
  ['//example.com', '/'],
  ['/\\example.com', '/'],
  ['/.//example.com', '/'],
  ['javascript:void(0)', '/'],
  [undefined, '/'],
])('after signing in, %s leads to %s', (next, expected) => {
  expect(returnAddress(next)).toBe(expected);
});
