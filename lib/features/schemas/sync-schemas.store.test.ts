import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { FLAVOURS } from '@/test/registry-double';
import { createWorld } from '@/test/world';
import { catchUpModes } from './catch-up-modes';
import { loadSubject } from './load-subject';
import { refreshSubject } from './refresh-subject';
import { record, statusOf, subjectsOf, worldOnDouble } from './sync-schemas.fixture';

const money = { name: 'Money', subject: 'shop/money', version: 1 };
const invoice = record('Invoice', { name: 'total', type: 'Money' });

test.each(FLAVOURS)(
  'every version, deletion, reference and mode of a %s registry is read, and followed',
  async (flavour) => {
    const world = await worldOnDouble({ flavour, pageSize: 3 });
    const { add, configs, subjects } = world.double;
    const [first, second] = ['a', 'b', 'c'].map((field) => add('orders-value', { schema: record('Order', field) }));
    add('shop/money', { schema: record('Money', 'cents') });
    add('invoices-value', { schema: invoice, references: [money] });
    add('retired-value', { schema: record('Retired') }).deleted = true;
    second!.deleted = true;
    configs.set('', { compatibilityLevel: 'FORWARD' }).set('orders-value', { compatibilityLevel: 'NONE' });
    await world.sync();
    const others = { 'shop/money': 'FORWARD 1', 'invoices-value': 'FORWARD 1', 'retired-value': 'FORWARD (1)' };
    expect(await subjectsOf(world)).toEqual({ ...others, 'orders-value': 'NONE 1 (2) 3' });

    first!.deleted = true;
    subjects.set('orders-value', [first!]);
    add('shop/money', { schema: record('Money', 'cents', 'currency') });
    add('invoices-value', { schema: record('Invoice', { name: 'total', type: 'Money' }, 'note'), references: [money] });
    configs.set('invoices-value', { compatibilityLevel: 'FULL' });
    await world.sync();
    expect(await subjectsOf(world)).toEqual({
      ...others,
      'shop/money': 'FORWARD 1 2',
      'invoices-value': 'FULL 1 2',
      'orders-value': 'NONE (1) (2) (3)',
    });
    const { versions } = await loadSubject(world.db, world.env, 'invoices-value');
    expect(versions[1]?.schema?.source.references).toEqual([{ name: 'Money', schema: record('Money', 'cents') }]);
    expect((await statusOf(world)).error).toBeNull();
    expect(await world.db.auditEntry.count({ where: { action: 'mode.changed' } })).toBe(1);
  },
);

test("a subject in a context takes that context's mode and references", async () => {
  const world = await worldOnDouble();
  world.double.add('shop/money', { schema: record('Money', 'cents') });
  world.double.add(':.eu:shop/money', { schema: record('Money', 'euros') });
  world.double.add(':.eu:invoices-value', { schema: invoice, references: [money] });
  world.double.configs.set(':.eu:', { compatibilityLevel: 'FULL' });
  await world.sync();
  const { mode, searchText } = await loadSubject(world.db, world.env, ':.eu:invoices-value');
  expect([mode, searchText]).toEqual(['FULL', ':.eu:invoices-value\ntotal\neuros']);
});

test('one bad subject never stops the rest, and its evidence keeps its age', async () => {
  const world = await worldOnDouble({ flavour: 'redpanda' });
  const { add } = world.double;
  add('broken-value', { schema: '{"type": "record",\n  oops' });
  add('dangling-value', { schema: invoice, references: [money] });
  add('lenient-value', { schema: record('Lenient', { name: 'count', type: 'int', default: 'none' }) });
  add('forbidden-value', { schema: record('Secret') });
  await world.sync();
  const firstRead = world.context.now();
  expect(await subjectsOf(world)).toMatchObject({ 'broken-value': 'BACKWARD 1!', 'lenient-value': 'BACKWARD 1' });
  expect((await loadSubject(world.db, world.env, 'broken-value')).problem).toContain('line 2');
  expect((await loadSubject(world.db, world.env, 'dangling-value')).problem).toContain('"Money" names shop/money v1');

  world.double.intercept = ({ url }) =>
    url.includes('forbidden') ? Response.json({ message: 'No access' }, { status: 403 }) : undefined;
  add('shop/money', { schema: record('Money') });
  world.advance(60_000);
  await world.sync();
  expect(await subjectsOf(world)).toMatchObject({ 'forbidden-value': 'BACKWARD 1', 'dangling-value': 'BACKWARD 1' });
  expect((await statusOf(world)).error).toMatch(/forbidden-value.*403: No access/);
  expect((await loadSubject(world.db, world.env, 'forbidden-value')).staleSince).toEqual(firstRead);
});

test.each<{ fault: string; answer: (path: string) => Response | undefined; error: RegExp | null }>([
  {
    fault: 'refuses our credentials',
    answer: () => new Response('', { status: 401 }),
    error: /refused our credentials/,
  },
  { fault: 'is a web page', answer: () => new Response('<html>'), error: /not what a schema registry sends/ },
  {
    fault: 'fails',
    answer: () => Response.json({ message: 'Store is down' }, { status: 500 }),
    error: /500: Store is down/,
  },
  {
    fault: 'has lost everything',
    answer: (path) => (/^\/\w+$/.test(path) ? Response.json([]) : new Response('', { status: 404 })),
    error: /lists no subject/,
  },
  {
    fault: 'gives empty lists',
    answer: (path) => (/^\/(subjects|schemas)$/.test(path) ? Response.json([]) : undefined),
    error: null,
  },
  {
    fault: 'cuts off its bulk listing',
    answer: (path) => (path === '/schemas' ? new Response('[{"subject":') : undefined),
    error: null,
  },
])('nothing is lost to a registry that $fault', async ({ answer, error }) => {
  const world = await worldOnDouble();
  world.double.add('orders-value', { schema: record('Order') });
  await world.sync();
  const before = await statusOf(world);
  world.double.intercept = ({ url }) => answer(new URL(url).pathname);
  world.advance(60_000);
  await world.sync();
  expect(await subjectsOf(world)).toEqual({ 'orders-value': 'BACKWARD 1' });
  expect(await statusOf(world)).toMatchObject(
    error ? { error: expect.stringMatching(error), evidenceAt: before.evidenceAt } : { error },
  );
});

test('a sync that finds the same lists as the last still notices modes, and what others stored meanwhile', async () => {
  const world = await worldOnDouble();
  const { add, configs, subjects } = world.double;
  const first = add('orders-value', { schema: record('Order') });
  await world.sync();
  configs.set('orders-value', { compatibilityLevel: 'FULL' });
  world.advance(60_000);
  await world.sync();
  expect(await subjectsOf(world)).toEqual({ 'orders-value': 'FULL 1' });
  expect((await statusOf(world)).evidenceAt).toEqual(world.context.now());

  add('orders-value', { schema: record('Order', 'note') });
  await refreshSubject(world.context, world.environment, 'orders-value');
  subjects.set('orders-value', [first]);
  await world.sync();
  expect(await subjectsOf(world)).toEqual({ 'orders-value': 'FULL 1 (2)' });
});

test('the modes that one sync has no room for are read by a job, past any that fail', async () => {
  const world = await worldOnDouble();
  for (let n = 0; n < 450; n++) {
    world.double.add(`s${n}`, { schema: record('Event') });
    world.double.configs.set(`s${n}`, { compatibilityLevel: 'FULL' });
  }
  world.double.intercept = ({ url }) => (url.endsWith('/config/s300') ? new Response('', { status: 403 }) : undefined);
  const countRead = () => world.db.subject.count({ where: { mode: 'FULL' } });
  await world.sync();
  expect(await countRead()).toBeLessThanOrEqual(200);
  expect(await world.db.job.count({ where: { name: catchUpModes.name } })).toBe(1);
  await catchUpModes.run(world.context, { env: world.env });
  expect(await countRead()).toBe(449);
});

test('a folder is read again at every sync, however its files were saved', async () => {
  const world = await createWorld();
  world.register('shop/money', `\ufeff${record('Money', 'cents')}\r\n`, { version: 3 });
  world.register('invoices-value', invoice, { references: [{ ...money, version: 3 }] });
  world.write(
    'schemas/registry.yaml',
    '\ufeffcompatibility: full\r\n\r\nsubjects:\r\n  shop/money: { compatibility: NONE }\r\n',
  );
  world.write('schemas/invoices-value/README.md', 'Not a schema');
  await world.sync();
  expect(await subjectsOf(world)).toEqual({ 'shop/money': 'NONE 3', 'invoices-value': 'FULL 1' });

  world.register('invoices-value', record('Invoice'));
  world.write('schemas/invoices-value/2.meta.yaml', 'id: 9\ndelted: true\n');
  rmSync(join(world.folder, 'schemas/shop%2Fmoney'), { recursive: true });
  await world.sync();
  expect(await subjectsOf(world)).toEqual({ 'shop/money': 'NONE (3)', 'invoices-value': 'FULL 1' });
  expect((await statusOf(world)).error).toMatch(/2\.meta\.yaml, line 2: delted.*Did you mean "deleted"/);
  await expect(loadSubject(world.db, world.env, 'invoice-value')).rejects.toThrow('Did you mean "invoices-value"?');
});
