import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { fieldGist } from './findings.fixture';

const FOLDER = new URL('cases/', import.meta.url);

/** A line is `+` for a change of meaning or `-` for none, then `!` if the rules get it wrong, then name | before | after. */
test.each(readdirSync(FOLDER))('%s', (file) => {
  const lines = readFileSync(new URL(file, FOLDER), 'utf8').trim().split('\n');
  const wrong = lines.filter((line) => {
    const [names, before, after] = line
      .replace(/^\S+/, '')
      .split('|')
      .map((part) => part.trim());
    const [name, newName = name] = names.split(' > ');
    const isFlagged = fieldGist({ name, doc: before }, { name: newName, doc: after }).length > 0;
    return isFlagged !== line.startsWith('+');
  });
  expect(wrong).toEqual(lines.filter((line) => line[1] === '!'));
});
