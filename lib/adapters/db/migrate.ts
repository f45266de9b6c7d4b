import Postgrator from 'postgrator';
import { packagePath } from '@/lib/adapters/package-root';
import { Failure } from '@/lib/domain/failure';
import type { StoreLocation } from './db';

type Connection = Required<Pick<Postgrator.BaseOptions, 'execQuery' | 'execSqlScript'>>;

/** Applies the migrations that a store lacks. The caller holds a transaction that keeps other starts out. */
export async function migrate(kind: StoreLocation['kind'], connection: Connection): Promise<void> {
  const postgrator = new Postgrator({
    ...connection,
    driver: kind === 'sqlite' ? 'sqlite3' : 'pg',
    migrationPattern: packagePath('prisma/migrations', kind, '*.sql'),
    schemaTable: 'migration',
    newline: 'LF',
  });
  const [stored, known] = [await postgrator.getDatabaseVersion(), await postgrator.getMaxVersion()];
  if (stored > known) {
    throw new Failure(
      'conflict',
      `The store has format ${stored}, from a newer Readership; this one knows formats up to ${known}. Upgrade Readership.`,
    );
  }
  await postgrator.migrate();
}
