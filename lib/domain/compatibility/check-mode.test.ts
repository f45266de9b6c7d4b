import { expect, test } from 'vitest';
import { field, order, proto } from '@/test/small-schemas';
import { checkMode } from './check-mode';
import { checkedCells } from './checked-cells';
import { versionsInWords } from './direction-words';
import { MODES, parseMode } from './modes';

const numbered = (...schemas) => schemas.map((schema, index) => ({ version: index + 1, schema }));
const id = field('id');
const defaulted = (name) => field(name, 'int', { default: 0 });

// The proposal suits v2 both ways. It needs `b`, which v1 lacks, and lacks `a`, which v1 needs.
const versions = numbered(order(id, field('a', 'int')), order(id, defaulted('a'), defaulted('b')));
const proposal = order(id, field('b', 'int'));

test.each([
  ['BACKWARD', [2], [], ['1 backward']],
  ['FORWARD', [2], [], ['1 forward']],
  ['FULL', [2], [], ['1 backward', '1 forward']],
  ['BACKWARD_TRANSITIVE', [1, 2], ['1 backward'], []],
  ['FORWARD_TRANSITIVE', [1, 2], ['1 forward'], []],
  ['FULL_TRANSITIVE', [1, 2], ['1 backward', '1 forward'], []],
  ['NONE', [], [], []],
])('%s', (mode, checked, refusals, olderBreaks) => {
  const result = checkMode({ mode, proposal, versions });
  const cells = (items) => items.map(({ version, direction }) => `${version} ${direction}`);
  expect(result).toMatchObject({ checked, accepted: refusals.length === 0 });
  expect([cells(result.refusals), cells(result.olderBreaks)]).toEqual([refusals, olderBreaks]);
});

test.each([
  ['any', order(id, field('a', 'int'), defaulted('b'))],
  ['consumers-first', order(id)],
  ['producers-first', order(id, field('a', 'int'), field('b'))],
  ['coordinated', order(id, field('b'))],
])('the upgrade order is %s', (upgradeOrder, schema) => {
  expect(checkMode({ mode: 'NONE', proposal: schema, versions: versions.slice(0, 1) })).toMatchObject({ upgradeOrder });
});

test('a deleted version isn’t checked, but its break is reported', () => {
  const result = checkMode({
    mode: 'BACKWARD_TRANSITIVE',
    proposal,
    versions: [{ ...versions[0], deleted: true }, versions[1]],
  });
  expect(result).toMatchObject({ accepted: true, checked: [2], olderBreaks: [{ version: 1 }] });
});

test('another format is refused, and an invalid default in any mode', () => {
  expect(checkMode({ mode: 'BACKWARD', proposal: proto('message Order {}'), versions })).toMatchObject({
    accepted: false,
    upgradeOrder: 'coordinated',
  });
  const invalid = order(field('a', 'int', { default: 'none' }));
  expect(checkMode({ mode: 'NONE', proposal: invalid, versions: [] }).accepted).toBe(false);
});

test.each(MODES)('the band outlined for %s is what it checks', (mode) => {
  const history = numbered(proposal, proposal, proposal).map((each) => ({ ...each, deleted: each.version === 3 }));
  const isChecked = checkedCells(mode, [...history, { deleted: false }]);
  const band = [1, 2, 3, 4].filter((version) => isChecked(3, version - 1) || isChecked(version - 1, 3));
  expect(band).toEqual(checkMode({ mode, proposal, versions: history }).checked);
  expect([isChecked(3, 1), isChecked(1, 3)]).toEqual([/^(BACK|FULL)/.test(mode), /^(FORW|FULL)/.test(mode)]);
});

test('modes and versions in words', () => {
  expect(parseMode('full-transitive')).toBe('FULL_TRANSITIVE');
  expect(() => parseMode('backwards')).toThrow('Did you mean "BACKWARD"?');
  expect(versionsInWords([1, 2, 4, 5, 6, 9])).toBe('v1, v2, v4 to v6 and v9');
});
