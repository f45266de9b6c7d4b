import fc from 'fast-check';
import { expect, test } from 'vitest';
import { matchesPattern } from './name-pattern';

test.each([
  ['orders', 'orders', true],
  ['orders', 'orders-dlq', false],
  ['orders*', 'orders', true],
  ['console-consumer-*', 'console-consumer-81', true],
  ['*', '', true],
  ['orders.v?', 'orders.v2', true],
  ['orders.v?', 'orders-v2', false],
  ['orders.v?', 'orders.v10', false],
  ['*-dlq', 'a/b-dlq', true],
  ['[a]*', 'ab', false],
  ['Orders*', 'orders', false],
  ['*a'.repeat(40) + '*b', 'a'.repeat(250), false],
])('%s against %s', (pattern, name, fits) => {
  expect(matchesPattern(pattern, name)).toBe(fits);
});

test('agrees with a regular expression', () => {
  const text = (...units) => fc.string({ unit: fc.constantFrom(...units), maxLength: 7 });
  const agrees = (pattern, name) =>
    matchesPattern(pattern, name) === new RegExp(`^${pattern.replaceAll('*', '.*').replaceAll('?', '.')}$`).test(name);
  expect(
    fc.check(fc.property(text('a', 'b', '*', '?'), text('a', 'b'), agrees), { seed: 1, numRuns: 2000 }).counterexample,
  ).toBeNull();
});
