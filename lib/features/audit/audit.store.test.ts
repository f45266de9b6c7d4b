import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { SYSTEM } from '@/lib/domain/access/permissions';
import { transact } from '@/lib/features/transact';
import { createWorld, PIPELINE, type World } from '@/test/world';
import { exportAudit, listAudit } from './list-audit';
import { verifyAudit } from './verify-audit';

const append = ({ context }: World, summary: string, subject?: string) =>
  transact(context, SYSTEM, async ({ audit }) => audit({ action: 'note.added', summary, subject }));
const verify = ({ context }: World, head?: string) => verifyAudit.execute(context, PIPELINE, { head });

test('entries appended at the same time form one chain', async () => {
  const world = await createWorld();
  await Promise.all(Array.from({ length: 40 }, (_, n) => append(world, `note ${n} \ud83d`)));
  expect(await verify(world)).toMatchObject({ whole: true, entries: 40 });
});

test.each<{ what: string; tamper: (world: World) => Promise<unknown>; problem: string }>([
  {
    what: 'an edit',
    tamper: ({ db }) => db.auditEntry.update({ where: { sequence: 2 }, data: { actor: 'x' } }),
    problem: 'Entry 2 was edited or moved.',
  },
  {
    what: 'a removal',
    tamper: ({ db }) => db.auditEntry.delete({ where: { sequence: 2 } }),
    problem: 'Entry 2 is missing.',
  },
  {
    what: 'a cut end',
    tamper: ({ db }) => db.auditEntry.delete({ where: { sequence: 3 } }),
    problem: 'Entry 3 is missing.',
  },
  {
    what: 'a lost head',
    tamper: ({ db }) => db.auditHead.deleteMany(),
    problem: 'Entries lie past the end of the chain.',
  },
  {
    what: 'a swap',
    async tamper({ db }) {
      for (const [from, sequence] of [
        [1, 9],
        [2, 1],
        [9, 2],
      ])
        await db.auditEntry.update({ where: { sequence: from }, data: { sequence } });
    },
    problem: 'Entry 1 was edited or moved.',
  },
])('verifying finds $what', async ({ tamper, problem }) => {
  const world = await createWorld();
  for (const summary of ['a', 'b', 'c']) await append(world, summary);
  await tamper(world);
  expect(await verify(world)).toMatchObject({ whole: false, problem });
});

test('a head hash kept elsewhere shows a log that was written anew', async () => {
  const world = await createWorld();
  await append(world, 'a');
  const { head } = await verify(world);
  await append(world, 'b');
  expect((await verify(world, head)).whole).toBe(true);
  await world.db.auditEntry.deleteMany();
  await world.db.auditHead.deleteMany();
  await append(world, 'forged');
  expect([(await verify(world)).whole, (await verify(world, head)).whole]).toEqual([true, false]);
});

test('a period is paged by time, with none lost among entries of one moment or after a clock was set back', async () => {
  const world = await createWorld();
  for (const summary of ['b', 'c', 'd']) await append(world, summary);
  world.advance(-1000);
  await append(world, 'a');
  world.advance(2000);
  await append(world, 'too late');
  const page = (before?: number) =>
    listAudit.execute(world.context, PIPELINE, { to: world.context.now().toISOString(), pageSize: 2, before });
  const first = await page();
  const second = await page(first.next!);
  expect([...first.rows, ...second.rows].map(({ summary }) => summary)).toEqual(['d', 'c', 'b', 'a']);
  expect(second.next).toBeNull();
});

test('the list is filtered and paged, and an export holds no formula', async () => {
  const world = await createWorld();
  for (const summary of ['=1+1', 'b', 'c']) await append(world, summary, 'orders-value');
  await append(world, 'other');
  const page = (before?: number) =>
    listAudit.execute(world.context, PIPELINE, { subject: 'orders-value', pageSize: 2, before });
  const first = await page();
  expect([first, await page(first.next!)].map(({ rows }) => rows.map(({ summary }) => summary))).toEqual([
    ['c', 'b'],
    ['=1+1'],
  ]);

  const exported = async (format: 'csv' | 'json') =>
    text((await exportAudit.execute(world.context, PIPELINE, { format })).body);
  expect(await exported('csv')).toContain(",'=1+1,");
  expect(JSON.parse(await exported('json'))).toHaveLength(4);
});
