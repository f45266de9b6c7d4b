import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test, vi } from 'vitest';
import { z } from 'zod';
import { NO_CONFIG } from '@/lib/adapters/config/config';
import { openDatabase } from '@/lib/adapters/db/open-database';
import { SYSTEM } from '@/lib/domain/access/permissions';
import { openContext } from '@/lib/entry/server/open-context';
import { createWorld, emptyStore } from '@/test/world';
import { transact } from './transact';

const NOTE = { name: 'note', data: z.object({ text: z.string() }) };

/** With the queue that this kind of store really uses. */
async function realContext() {
  const context = await openContext({ config: NO_CONFIG, store: await emptyStore(), publicUrl: '' });
  onTestFinished(() => context.close());
  return context;
}

test('a change, its audit entry and its job commit together or not at all', async () => {
  const context = await realContext();
  const change = (text: string, then: () => void) =>
    transact(context, SYSTEM, async ({ tx, audit, enqueue }) => {
      await tx.team.create({ data: { name: text } });
      audit({ action: 'team.added', summary: text });
      await enqueue(NOTE, { text });
      then();
    });
  await expect(change('lost', () => expect.fail('refused'))).rejects.toThrow('refused');
  await change('kept', () => undefined);

  const ran: unknown[] = [];
  await context.queue.work(new Map([['note', async (data) => void ran.push(data)]]));
  await vi.waitFor(() => expect(ran).toEqual([{ text: 'kept' }]), 20_000);
  expect(await context.db.team.findMany()).toEqual([{ name: 'kept' }]);
  expect(await context.db.auditEntry.findMany()).toMatchObject([{ sequence: 1, summary: 'kept' }]);
});

test('equal jobs merge while they wait, and never run at the same time', async () => {
  const context = await realContext();
  const enqueue = () => transact(context, SYSTEM, (transaction) => transaction.enqueue(NOTE, { text: 'same' }));
  await Promise.all([enqueue(), enqueue(), enqueue()]);
  const events: string[] = [];
  const handle = async () => {
    events.push('start');
    if (events.length === 1) await enqueue().then(() => sleep(1200));
    events.push('end');
  };
  await context.queue.work(new Map([['note', handle]]));
  await vi.waitFor(() => expect(events).toHaveLength(4), 20_000);
  await sleep(700);
  expect(events).toEqual(['start', 'end', 'start', 'end']);
});

test('a lock keeps read-then-write changes from losing each other', async () => {
  const { context, db } = await createWorld();
  const where = { name: 'count' };
  await db.setting.create({ data: { ...where, value: '0' } });
  const increment = () =>
    transact(context, SYSTEM, async ({ tx, lock }) => {
      await lock('count');
      const { value } = await tx.setting.findUniqueOrThrow({ where });
      await tx.setting.update({ where, data: { value: String(Number(value) + 1) } });
    });
  await Promise.all(Array.from({ length: 30 }, increment));
  expect(await db.setting.findUnique({ where })).toMatchObject({ value: '30' });
});

test("a write made during someone else's transaction survives its rollback", async () => {
  const { context, db } = await createWorld();
  const failing = transact(context, SYSTEM, async () => {
    await sleep(200);
    throw new Error('rolled back');
  }).catch(() => undefined);
  await sleep(50);
  await db.team.create({ data: { name: 'acknowledged' } });
  await failing;
  expect(await db.team.count()).toBe(1);
});

test('several starts at once migrate once, and a store from a newer release is refused', async () => {
  const store = await emptyStore();
  const starts = store.kind === 'postgresql' ? 3 : 1;
  const opened = await Promise.all(Array.from({ length: starts }, () => openDatabase(store)));
  await opened[0]!.$executeRawUnsafe('INSERT INTO migration (version) VALUES (999)');
  await Promise.all(opened.map((db) => db.$disconnect()));
  await expect(openDatabase(store)).rejects.toThrow('from a newer Readership');
});
