import type { SqlDriverAdapter, Transaction } from '@prisma/driver-adapter-utils';
import pLimit from 'p-limit';

/**
 * Prisma's SQLite adapter has one connection, and lets a plain statement run inside another caller's transaction,
 * where a rollback undoes it after it was acknowledged. Here each statement and each transaction waits its turn.
 */
export function oneAtATime(connection: SqlDriverAdapter): SqlDriverAdapter {
  const inTurn = pLimit(1);
  const { provider, adapterName } = connection;

  const startTransaction = () =>
    new Promise<Transaction>((started, refused) => {
      inTurn(async () => {
        // IMMEDIATE takes the write lock now. A deferred one could fail later, without waiting, to another process.
        await connection.executeScript('BEGIN IMMEDIATE');
        await new Promise<void>((endTurn) => {
          let open = true;
          const end = async (statement: string) => {
            if (!open) return;
            open = false;
            try {
              await connection.executeScript(statement);
            } catch (error) {
              // A failed COMMIT may leave the transaction open; after a full disk SQLite has ended it already.
              await connection.executeScript('ROLLBACK').catch(() => undefined);
              throw error;
            } finally {
              endTurn();
            }
          };
          started({
            provider,
            adapterName,
            options: { usePhantomQuery: true },
            queryRaw: (query) => connection.queryRaw(query),
            executeRaw: (query) => connection.executeRaw(query),
            commit: () => end('COMMIT'),
            rollback: () => end('ROLLBACK'),
          });
        });
      }).catch(refused);
    });

  return {
    provider,
    adapterName,
    startTransaction,
    queryRaw: (query) => inTurn(() => connection.queryRaw(query)),
    executeRaw: (query) => inTurn(() => connection.executeRaw(query)),
    executeScript: (script) => inTurn(() => connection.executeScript(script)),
    dispose: () => inTurn(() => connection.dispose()),
  };
}
