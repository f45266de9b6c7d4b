import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { gistOfCase } from './cases.fixture';

const FOLDER = new URL('cases/', import.meta.url);

/** A line's label is `+` for a change of meaning or `-` for none, then `!` if the rules get it wrong. */
test.each(readdirSync(FOLDER))('%s', (file) => {
  const lines = readFileSync(new URL(file, FOLDER), 'utf8').trim().split('\n');
  const wrong = lines.filter((line) => gistOfCase(line).length > 0 !== line.startsWith('+'));
  expect(wrong).toEqual(lines.filter((line) => line[1] === '!'));
});
