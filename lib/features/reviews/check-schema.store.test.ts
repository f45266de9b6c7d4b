import { expect, test } from 'vitest';
import { confirmUnread } from '@/lib/features/inventory/confirm-unread';
import { PIPELINE } from '@/test/world';
import { NOTE, order, reviewWorld, SUBJECT } from './reviews.fixture';

const proto = (comment: string, more = '') =>
  `syntax = "proto3";\npackage shop;\nmessage Refund {\n${comment}\nint64 amount = 1; ${more}\n}`;
const json = (unit: string) => ({
  type: 'object',
  properties: { amount: { type: 'integer', description: `In ${unit}.` } },
});
const javaString = { type: 'string', 'avro.java.string': 'String' };

test.each([
  {
    format: 'AVRO' as const,
    extension: 'avsc',
    first: JSON.stringify(order('cents')),
    proposed: JSON.stringify(order('dollars'), null, 2),
    reprinted: JSON.stringify({
      ...order('dollars'),
      fields: [{ type: javaString, name: 'order_id' }, order('dollars').fields[1]],
    }),
  },
  {
    format: 'PROTOBUF' as const,
    extension: 'proto',
    first: proto(''),
    base: proto('// In cents.'),
    proposed: proto('// In dollars.', 'string note=2;'),
    reprinted: 'syntax = "proto3";\npackage shop;\n\nmessage Refund {\n  int64 amount = 1;\n  string note = 2;\n}\n',
  },
  {
    format: 'JSON' as const,
    extension: 'json',
    first: JSON.stringify(json('cents')),
    proposed: JSON.stringify(json('dollars'), null, 2),
    reprinted: '{"properties":{"amount":{"description":"In dollars.","type":"integer"}},"type":"object"}',
  },
])('check, approve, register and sync open one review in $format, though the registry reprints it', async (given) => {
  const { format, extension, first, base, proposed, reprinted } = given;
  const { context, env, db, check, decide, register, sync, owner } = await reviewWorld();
  const subject = 'refunds-value';
  register(subject, first, { extension });
  await sync();
  await confirmUnread.execute(context, PIPELINE, { env, subject, reason: 'Not in use yet' });
  const checkProposed = (more = {}) => check({}, { subject, format, schema: proposed, ...more });

  const { verdict, review } = await checkProposed(base && { base: { format, schema: base } });
  expect(verdict).toBe('needs-review');
  await decide(owner, review!.id);
  expect((await checkProposed()).verdict).toBe('safe');
  register(subject, reprinted, { extension });
  await sync();
  expect(await checkProposed()).toMatchObject({ verdict: 'safe', findings: [] });
  expect(await db.review.findMany()).toMatchObject([{ state: 'approved', origin: 'check', version: 2 }]);
  expect(await db.schemaVersion.count({ where: { approval: 'unreviewed' } })).toBe(0);
});

test("a base that has the new comments already can't hide a change from the text that was last checked", async () => {
  const { check, register, sync } = await reviewWorld();
  register('refunds-value', proto('// In cents.'), { extension: 'proto' });
  await sync();
  const dollars = { format: 'PROTOBUF' as const, schema: proto('// In dollars.') };
  expect((await check({}, { subject: 'refunds-value', ...dollars, base: dollars })).findings).toHaveLength(1);
});

test('a doc that was rewritten without a finding is listed, and a flagged or a new one is not', async () => {
  const { check, register, sync } = await reviewWorld();
  const note = (doc: string) => ({ ...NOTE, doc });
  register(SUBJECT, order('cents', note('What the custmer wrote.')));
  await sync();
  const { rewrittenDocs } = await check({ ...order('dollars', note('What the customer wrote.')), doc: 'An order.' });
  expect(rewrittenDocs).toMatchObject([{ path: 'note', before: 'What the custmer wrote.' }]);
});

test('a mode that was never read makes unknown only what some mode would refuse', async () => {
  const { check, db, write, sync } = await reviewWorld();
  const withRequired = order('cents', { name: 'channel', type: 'string' });
  write('schemas/registry.yaml', 'compatibility: NONE');
  await sync();
  expect((await check(withRequired)).verdict).toBe('safe');

  await db.subject.updateMany({ data: { modeReadAt: null } });
  expect((await check(order('cents', NOTE))).verdict).toBe('safe');
  expect((await check(withRequired)).reasons).toMatchObject([{ code: 'stale-evidence' }]);
  write('schemas/registry.yaml', `{ compatibility: NONE, subjects: { ${SUBJECT}: { compatibility: FULL } } }`);
  await sync();
  expect((await check(withRequired)).reasons).toMatchObject([{ code: 'mode-refuses' }]);
});

test("a subject whose folder can't be read is not taken for a new one", async () => {
  const { check, write, sync } = await reviewWorld();
  write('schemas/refunds-value/first.avsc', JSON.stringify(order('cents')));
  await sync();
  expect((await check(order('dollars'), { subject: 'refunds-value' })).verdict).toBe('unknown');
  expect((await check(order('dollars'), { subject: 'returns-value' })).verdict).toBe('safe');
});
