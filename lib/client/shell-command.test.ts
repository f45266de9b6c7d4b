import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { shellCommand } from './shell-command';

test('plain words stay plain', () => {
  expect(shellCommand('readership', 'blockers', 'orders-value', 'lines.sku')).toBe(
    'readership blockers orders-value lines.sku',
  );
});

test.each(['`unit price`', "it's", '$HOME', 'a b', '*', ''])('a shell reads %j back unchanged', (word) => {
  expect(execFileSync('sh', ['-c', shellCommand('printf', '[%s]', word)], { encoding: 'utf8' })).toBe(`[${word}]`);
});
