import { randomUUID } from 'node:crypto';
import type { Db } from '@/lib/adapters/db/db';
import type { Actor } from '@/lib/domain/access/permissions';
import { sha256 } from '@/lib/domain/hash';
import { toJson } from '@/lib/domain/json';
import { kindOf } from '@/lib/domain/notifications/kinds';
import { appendAudit, type AuditEvent } from './audit/append-audit';
import type { Context } from './context';
import type { Job } from './job';
import { NOTIFY_JOB } from './notifications/notify-job';

/** One transaction. It has no `db`: on the embedded store, a query outside the transaction would wait for it forever. */
export interface Transaction extends Omit<Context, 'db' | 'queue' | 'now'> {
  tx: Db;
  actor: Actor;
  now: Date;
  audit: (event: AuditEvent) => void;
  /** Waiting jobs with equal data merge. */
  enqueue: <Data extends object>(job: Pick<Job<Data>, 'name' | 'data'>, data: Data) => Promise<void>;
  /** Waits for every other transaction that locked these names. Lock before reading what you will change. */
  lock: (...names: string[]) => Promise<void>;
}

/** Commits a change, its audit entries, their notifications and its follow-up jobs together. Make no network call inside it. */
export function transact<Result>(
  context: Context,
  actor: Actor,
  change: (transaction: Transaction) => Promise<Result>,
): Promise<Result> {
  const { db, queue, config, log, publicUrl } = context;
  return db.$transaction(async (tx) => {
    const now = context.now();
    const events: AuditEvent[] = [];
    const enqueue: Transaction['enqueue'] = ({ name }, data) =>
      queue.enqueue(tx, { name, key: sha256(toJson(data)), data });
    const result = await change({
      tx,
      actor,
      now,
      config,
      log,
      publicUrl,
      audit: (event) => void events.push(event),
      enqueue,
      async lock(...names) {
        const key = JSON.stringify(names);
        await tx.lock.upsert({ where: { key }, create: { key, taken: true }, update: { taken: true } });
      },
    });
    for (const event of events) {
      const kind = kindOf(event);
      if (kind === undefined) continue;
      const { env, subject, summary, details = {} } = event;
      const text = actor.kind === 'system' ? summary : `${actor.name}: ${summary}`;
      const cause = { id: randomUUID(), at: now.toISOString(), by: actor.email, details: toJson(details) };
      await enqueue(NOTIFY_JOB, { ...cause, kind, env, subject, text: text.toWellFormed() });
    }
    // Last, so that the chain's one head row is held for the shortest time and no lock is taken after it.
    await appendAudit(tx, actor, now, events);
    return result;
  });
}

/** An audit entry for something that happened outside the store. */
export function record(context: Context, actor: Actor, event: AuditEvent): Promise<void> {
  return transact(context, actor, ({ audit }) => Promise.resolve(audit(event)));
}
