import { expect, test } from 'vitest';
import { describeRetention } from './describe-retention';

test.each([
  [{}, 'Not known'],
  [{ 'retention.ms': '604800000', 'retention.bytes': '-1' }, '7 days'],
  [{ 'retention.ms': '129600000' }, '36 hours'],
  [{ 'retention.ms': '-1' }, 'Unlimited'],
  [{ 'retention.ms': '9223372036854775807' }, 'Unlimited'],
  [{ 'retention.ms': '-1', 'retention.bytes': '1073741824' }, '1 GiB a partition'],
  [{ 'retention.ms': '3600000', 'retention.bytes': '1572864' }, '1 hour or 1.5 MiB a partition'],
  [{ 'retention.ms': '3600000', 'cleanup.policy': 'compact' }, 'Compacted'],
  [{ 'retention.ms': '3600000', 'cleanup.policy': 'compact,delete' }, 'Compacted, 1 hour'],
])('%j is "%s"', (config, words) => {
  expect(describeRetention(config)).toBe(words);
});
