import { PrismaPg } from '@prisma/adapter-pg';
import pg from 'pg';
import { Failure, messageOf } from '@/lib/domain/failure';
import { PrismaClient } from '@/lib/generated/postgresql/client';
import type { ClientOptions, Database } from './db';
import { migrate } from './migrate';

export async function openPostgresql(url: string, options: ClientOptions): Promise<Database> {
  const client = new pg.Client({ connectionString: url, connectionTimeoutMillis: 10_000 });
  await client.connect().catch((cause: unknown) => {
    const address = `${client.host}:${client.port}`;
    throw new Failure('unreachable', `Can't connect to PostgreSQL at ${address}: ${messageOf(cause)}`, { cause });
  });
  try {
    await client.query("BEGIN; SELECT pg_advisory_xact_lock(hashtext('readership migration'))");
    await migrate('postgresql', {
      execQuery: (sql) => client.query(sql),
      execSqlScript: async (sql) => void (await client.query(sql)),
    });
    await client.query('COMMIT');
  } finally {
    await client.end();
  }
  return new PrismaClient({ ...options, adapter: new PrismaPg({ connectionString: url }) }) as unknown as Database;
}
