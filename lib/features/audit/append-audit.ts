import { inBatches, type Db } from '@/lib/adapters/db/db';
import type { Actor } from '@/lib/domain/access/permissions';
import { CHAIN_START, entryHash } from '@/lib/domain/audit/chain';
import { toJson } from '@/lib/domain/json';

export interface AuditEvent {
  /** `noun.past-tense`, such as `review.opened`. */
  action: string;
  env?: string | undefined;
  subject?: string | undefined;
  /** What the actor did, for people: "Recorded billing 1.4.2". */
  summary: string;
  details?: object | undefined;
}

export async function appendAudit(tx: Db, actor: Actor, at: Date, events: readonly AuditEvent[]): Promise<void> {
  if (events.length === 0) return;
  const head = await tx.auditHead.upsert({
    where: { id: 1 },
    create: { id: 1, sequence: events.length, hash: CHAIN_START },
    update: { sequence: { increment: events.length } },
  });
  let { hash } = head;
  const entries = events.map((event, index) => {
    const entry = {
      sequence: head.sequence - events.length + index + 1,
      at,
      actor: storable(actor.name),
      action: event.action,
      env: event.env ?? null,
      subject: event.subject === undefined ? null : storable(event.subject),
      summary: storable(event.summary),
      details: toJson(event.details ?? {}),
    };
    hash = entryHash(hash, entry);
    return { ...entry, hash };
  });
  for (const data of inBatches(entries)) await tx.auditEntry.createMany({ data });
  await tx.auditHead.update({ where: { id: 1 }, data: { hash } });
}

/** A database would alter half a surrogate pair, and the entry would then no longer match its hash. */
function storable(text: string): string {
  return text.toWellFormed();
}
