import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { DIALECTS, readModels } from './datamodel';
import { MIGRATED_MODELS, migrationSql } from './migration-sql';

test.each(DIALECTS)('the %s migrations have caught up with the models (npm run migration)', async (dialect) => {
  expect(await migrationSql(dialect, readFileSync(MIGRATED_MODELS, 'utf8'), readModels())).toBe('');
});

test.each(DIALECTS)('a new model needs a %s migration', async (dialect) => {
  expect(await migrationSql(dialect, '', 'model Note {\n id Int @id\n}')).toContain('CREATE TABLE "Note"');
});
