import { readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { DIALECTS, readModels } from './datamodel';
import { MIGRATED_MODELS, migrationSql } from './migration-sql';

const name = process.argv[2];
if (!name) throw new Error('Name the migration: npm run migration -- add-comments');

const models = readModels();
for (const dialect of DIALECTS) {
  const folder = `prisma/migrations/${dialect}`;
  const sql = await migrationSql(dialect, readFileSync(MIGRATED_MODELS, 'utf8'), models);
  if (sql === '') throw new Error('The models have not changed since the last migration.');
  const file = `${folder}/${String(readdirSync(folder).length + 1).padStart(3, '0')}.do.${name}.sql`;
  writeFileSync(file, sql);
  console.log(file);
}
writeFileSync(MIGRATED_MODELS, models);
