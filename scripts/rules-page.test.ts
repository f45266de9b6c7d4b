import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { ruleGroups, RULES_PAGE, rulesPage } from './rules-page';

test('docs/rules.md is what `npx tsx scripts/write-rules.ts` writes', () => {
  expect(readFileSync(RULES_PAGE, 'utf8')).toBe(rulesPage());
});

test('no rule id repeats', () => {
  const ids = ruleGroups.flatMap(({ rules }) => rules.map(({ id }) => id));
  expect(ids.filter((id, index) => ids.indexOf(id) !== index)).toEqual([]);
});
