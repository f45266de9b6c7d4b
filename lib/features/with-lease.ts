import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Db } from '@/lib/adapters/db/db';
import { Failure } from '@/lib/domain/failure';

const LEASE_MS = 20_000;
const PATIENCE_MS = 45_000;

/** Runs `work` while no other process runs work of this name. Unlike a transaction's lock, it may make network calls. */
export async function withLease<Result>(db: Db, key: string, work: () => Promise<Result>): Promise<Result> {
  const holder = randomUUID();
  const held = () => ({ holder, until: new Date(Date.now() + LEASE_MS) });
  await db.lease.upsert({ where: { key }, create: { key, holder: '', until: new Date(0) }, update: { key } });
  const giveUpAt = Date.now() + PATIENCE_MS;
  while ((await db.lease.updateMany({ where: { key, until: { lt: new Date() } }, data: held() })).count === 0) {
    if (Date.now() > giveUpAt)
      throw new Failure('unreachable', `Another request has held ${key} for too long. Try again.`);
    await sleep(50);
  }
  const where = { key, holder };
  // A renewal that fails is tried again at the next tick, well before the lease ends.
  const renewal = setInterval(
    () => void db.lease.updateMany({ where, data: held() }).catch(() => undefined),
    LEASE_MS / 4,
  );
  try {
    return await work();
  } finally {
    clearInterval(renewal);
    await db.lease.updateMany({ where, data: { holder: '', until: new Date(0) } });
  }
}
