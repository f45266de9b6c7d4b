import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { tablesOf } from '@/lib/adapters/db/copy-tables';
import type { Db, StoreLocation } from '@/lib/adapters/db/db';
import { openDatabase } from '@/lib/adapters/db/open-database';
import { SYSTEM } from '@/lib/domain/access/permissions';
import { toJson } from '@/lib/domain/json';
import { openContext } from '@/lib/entry/server/open-context';
import { verifyAudit } from '@/lib/features/audit/verify-audit';
import { checkSchema } from '@/lib/features/reviews/check-schema';
import { order, reviewWorld, SUBJECT } from '@/lib/features/reviews/reviews.fixture';
import { transact } from '@/lib/features/transact';
import { emptyStore, PIPELINE, scratchFolder, type World } from '@/test/world';
import { dumpStore, restoreStore } from './dump-and-restore';

async function opened({ context: { config } }: World, store: StoreLocation) {
  const context = await openContext({ config, store, publicUrl: '' });
  onTestFinished(() => context.close());
  return context;
}

/** Every row but the queue's, as text in one order. */
async function contentOf(db: Db): Promise<string[]> {
  const described = await openDatabase({ kind: 'sqlite', folder: scratchFolder() });
  const tables = (await tablesOf(described).finally(() => described.$disconnect())).filter(
    ({ name }) => name !== 'Job',
  );
  const rows: string[] = [];
  for (const { name } of tables) {
    const all = await Reflect.get(db, name[0]!.toLowerCase() + name.slice(1)).findMany();
    rows.push(...all.map((row: object) => name + toJson(row)));
  }
  return rows.sort();
}

test('a dump goes whole from this kind of store to an embedded one, and from there to this kind', async () => {
  const world = await reviewWorld();
  const id = await world.propose(order('dollars'));
  await world.decide(world.owner, id);
  await world.db.partition.updateMany({ data: { endOffset: 2n ** 62n + 1n } });
  await transact(world.context, SYSTEM, async ({ tx, audit }) => {
    for (let n = 0; n < 1200; n++) audit({ action: 'note.added', summary: `Note ${n}` });
    const marks = Array.from({ length: 1200 }, (_, n) => ({
      env: `e${n % 3}`,
      subject: `S${n % 7}`,
      changeId: `c${n}`,
      reason: '',
    }));
    await tx.markedChange.createMany({ data: marks });
  });
  const before = await contentOf(world.db);
  const jobs = await world.db.job.count();
  expect([before.length > 2400, jobs > 0]).toEqual([true, true]);

  let [context, store] = [await opened(world, world.store), world.store];
  for (const next of [{ kind: 'sqlite', folder: scratchFolder() } as const, await emptyStore(), await emptyStore()]) {
    const file = join(scratchFolder(), 'dump.db');
    await dumpStore(context, store.kind, file);
    [context, store] = [await opened(world, next), next];
    await restoreStore(context, store.kind, file);
    expect(await contentOf(context.db)).toEqual(before);
    expect((await context.queue.unfinished(context.db)).length).toBe(jobs);
    await expect(restoreStore(context, store.kind, file)).rejects.toThrow('This store has been used');
  }

  const { review } = await checkSchema.execute(context, PIPELINE, {
    env: world.env,
    subject: SUBJECT,
    schema: JSON.stringify(order('euros')),
  });
  expect(review?.id).toBe(id + 1);
  expect((await verifyAudit.execute(context, PIPELINE, {})).whole).toBe(true);
});

test.each([
  { what: 'an empty file', content: '', says: 'holds nothing of ours' },
  { what: 'some other file', content: 'environments: {}\n'.repeat(100), says: 'not a database' },
])('$what is no dump', async ({ content, says }) => {
  const world = await reviewWorld();
  const file = join(scratchFolder(), 'dump.db');
  writeFileSync(file, content);
  await expect(restoreStore(world.context, world.store.kind, file)).rejects.toThrow(says);
});
