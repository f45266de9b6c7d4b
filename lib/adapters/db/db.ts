import type { Prisma, PrismaClient } from '@/lib/generated/sqlite/client';

/** Queries are typed against SQLite's client, whose features PostgreSQL's has too. */
export type Database = PrismaClient;

/** The database, or a transaction on it. */
export type Db = Prisma.TransactionClient;

export type StoreLocation = { kind: 'sqlite'; folder: string } | { kind: 'postgresql'; url: string };

/** In an embedded store's folder. */
export const STORE_FILE = 'readership.db';

/** Reads a column that holds JSON which we wrote. */
export function fromJson<Value>(column: string): Value {
  return JSON.parse(column) as Value;
}

/** Slices a list so that no statement exceeds either database's limit on parameters. */
export function inBatches<Item>(items: readonly Item[], size = 500): Item[][] {
  return Array.from({ length: Math.ceil(items.length / size) }, (_, n) => items.slice(n * size, (n + 1) * size));
}

export type ClientOptions = Pick<Prisma.PrismaClientOptions, 'transactionOptions'>;
