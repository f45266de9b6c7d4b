import { PrismaPg } from '@prisma/adapter-pg';
import type { SqlDriverAdapter } from '@prisma/driver-adapter-utils';
import pLimit from 'p-limit';
import pg from 'pg';
import { Failure, messageOf } from '@/lib/domain/failure';
import { PrismaClient } from '@/lib/generated/postgresql/client';
import type { ClientOptions, Database } from './db';
import { migrate } from './migrate';

/** So that a server which has gone without a word is noticed. The timeout also bounds the wait for a pool. */
export const CONNECTION = { connectionTimeoutMillis: 30_000, keepAlive: true, keepAliveInitialDelayMillis: 10_000 };

export async function openPostgresql(url: string, options: ClientOptions): Promise<Database> {
  const client = new pg.Client({ connectionString: url, connectionTimeoutMillis: 10_000 });
  // The query under way fails too. Unheard, the event would end the process.
  client.on('error', () => undefined);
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
  const stock = new PrismaPg({ ...CONNECTION, connectionString: url });
  const connect = async () => withOrderlyTransactions(await stock.connect());
  const adapter = { provider: 'postgres' as const, adapterName: stock.adapterName, connect };
  return new PrismaClient({ ...options, adapter }) as unknown as Database;
}

/** Prisma loads a row's relations all at once, even on a transaction's one connection, which pg warns of in our log. */
function withOrderlyTransactions(connection: SqlDriverAdapter): SqlDriverAdapter {
  const start = connection.startTransaction.bind(connection);
  connection.startTransaction = async (isolation) => {
    const transaction = await start(isolation);
    const inTurn = pLimit(1);
    const [query, execute] = [transaction.queryRaw.bind(transaction), transaction.executeRaw.bind(transaction)];
    transaction.queryRaw = (statement) => inTurn(query, statement);
    transaction.executeRaw = (statement) => inTurn(execute, statement);
    return transaction;
  };
  return connection;
}
