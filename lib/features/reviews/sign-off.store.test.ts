import { expect, test } from 'vitest';
import { verifyAudit } from '@/lib/features/audit/verify-audit';
import { PIPELINE } from '@/test/world';
import { NOTE, order, reviewWorld, SUBJECT } from './reviews.fixture';
import { loadReview } from './stored-review';

const dollars = order('dollars');

test('a unit change is safe once its owner and the team that uses the field have signed', async () => {
  const { check, decide, db, author, owner, reader, bystander, register, sync } = await reviewWorld();
  const first = await check(dollars);
  expect(first).toMatchObject({ verdict: 'needs-review', review: { url: 'http://readership.test/test/reviews/1' } });
  const id = first.review!.id;
  expect((await loadReview(db, id)).waitingFor.sort()).toEqual(['checkout', 'payments']);

  await expect(decide(author, id)).rejects.toThrow('You are an author');
  await expect(decide(PIPELINE, id)).rejects.toThrow('not an API token');
  expect(await decide(bystander, id)).toMatchObject({ state: 'open' });
  expect(await decide(owner, id)).toMatchObject({ state: 'open' });
  expect((await check(dollars)).verdict).toBe('needs-review');
  expect(await decide(reader, id)).toMatchObject({ state: 'approved' });
  expect(await check(dollars)).toMatchObject({ verdict: 'safe', review: { id } });

  register(SUBJECT, JSON.stringify(dollars, null, 4));
  await sync();
  expect(await db.review.findMany()).toMatchObject([{ id, state: 'approved', origin: 'check', version: 2 }]);
  expect(await check(order('dollars', NOTE))).toMatchObject({ verdict: 'safe', findings: [] });
});

test("a sign-off survives an unrelated edit, and doesn't cover a finding that is new or has changed", async () => {
  const { check, propose, decide, owner, reader } = await reviewWorld();
  const id = await propose(dollars);
  await decide(owner, id);
  await decide(reader, id);
  expect(await check(order('dollars', NOTE))).toMatchObject({ verdict: 'safe', review: { id } });
  expect((await check(order('euros'))).verdict).toBe('needs-review');
  const withDefault = await check(order('dollars', { name: 'currency', type: 'string', default: 'USD' }));
  expect(withDefault.reasons.map(({ field }) => field)).toEqual(['currency']);
});

test('with no known author, two people must sign', async () => {
  const { check, propose, decide, person, bystander } = await reviewWorld();
  const stranger = { authors: ['stranger@example.com'] };
  const id = await propose(dollars, stranger);
  expect(await decide(await person('both', 'approver', ['checkout', 'payments']), id)).toMatchObject({ state: 'open' });
  expect(await decide(bystander, id)).toMatchObject({ state: 'approved' });
  expect((await check(dollars, stranger)).verdict).toBe('safe');
});

test('one decision counts for every team of its signer, until they turn out to be an author', async () => {
  const { check, propose, decide, person } = await reviewWorld();
  const both = await person('both', 'approver', ['checkout', 'payments']);
  expect(await decide(both, await propose(dollars))).toMatchObject({ state: 'approved' });
  expect((await check(dollars, { authors: ['Both@Example.com'] })).verdict).toBe('needs-review');
  expect((await check(dollars, { authors: [] })).verdict).toBe('needs-review');
});

test('any approver stands in for a team whose only approver is the author', async () => {
  const { propose, decide, db, owner, bystander } = await reviewWorld();
  const id = await propose(dollars, { authors: ['author@example.com', 'reader@example.com'] });
  expect(await decide(bystander, id)).toMatchObject({ state: 'open' });
  expect(await decide(owner, id)).toMatchObject({ state: 'approved' });
  const entry = await db.auditEntry.findFirstOrThrow({ where: { action: 'review.signed-off' } });
  expect(JSON.parse(entry.details).standsInFor).toEqual(['payments']);
});

test('an approval of findings that the review no longer has is refused', async () => {
  const { propose, decide, owner } = await reviewWorld();
  const link = 'https://git.example.com/pull/7';
  const id = await propose(dollars, { link });
  await expect(decide(owner, id, { findings: [] })).rejects.toThrow('not the ones that you saw');
  await propose(order('euros'), { link });
  await expect(decide(owner, id)).rejects.toThrow('has been revised');
});

test('a rejection blocks, whoever else signs, until its signer decides otherwise', async () => {
  const { check, propose, decide, owner, reader } = await reviewWorld();
  const id = await propose(dollars);
  await decide(reader, id, { decision: 'reject' });
  expect(await decide(owner, id)).toMatchObject({ state: 'rejected' });
  expect((await check(order('dollars', NOTE))).verdict).toBe('blocked');
  await decide(reader, id);
  expect((await check(dollars)).verdict).toBe('safe');
});

test('people deciding at once, and double clicks, give one result', async () => {
  const { propose, decide, db, context, owner, reader } = await reviewWorld();
  const [id, ...again] = await Promise.all([propose(dollars), propose(dollars), propose(dollars)]);
  expect(again).toEqual([id, id]);
  await Promise.all([owner, reader, owner, reader, owner].map((person) => decide(person, id)));
  expect(await loadReview(db, id)).toMatchObject({ state: 'approved', waitingFor: [] });
  expect(await db.decision.count()).toBe(2);
  expect(await db.auditEntry.count({ where: { action: 'review.approved' } })).toBe(1);
  expect((await verifyAudit.execute(context, PIPELINE, {})).whole).toBe(true);
});

test('being registered approves nothing, and later versions are still measured from the last approved one', async () => {
  const { check, decide, db, owner, reader, register, sync } = await reviewWorld();
  const fee = (unit: string) => ({ name: 'fee', type: ['null', 'long'], default: null, doc: `In ${unit}.` });
  register(SUBJECT, order('dollars', fee('cents')));
  await sync();
  await sync();
  expect(await db.review.findMany()).toMatchObject([
    { origin: 'unreviewed', state: 'open', version: 2, baseVersion: 1 },
  ]);
  const next = await check(order('dollars', fee('dollars')), { authors: [] });
  expect(next.findings.map(({ path }) => path)).toEqual(['amount', 'fee']);

  await decide(owner, 1);
  await decide(reader, 1);
  expect((await check(order('dollars', fee('dollars')))).findings.map(({ path }) => path)).toEqual(['fee']);
});

test('history that the first sync finds opens no review, and nor does a harmless later version', async () => {
  const { db, register, sync } = await reviewWorld({}, {});
  register(SUBJECT, order('cents', NOTE));
  await db.environment.updateMany({ data: { baselineAt: null } });
  register('refunds-value', order('cents'));
  register('refunds-value', dollars);
  await sync();
  register('refunds-value', order('dollars', NOTE));
  await sync();
  expect(await db.review.count()).toBe(0);
  const versions = await db.schemaVersion.findMany({
    where: { subject: { name: 'refunds-value' } },
    orderBy: { version: 'asc' },
  });
  expect(versions.map(({ approval }) => approval)).toEqual(['baseline', 'baseline', 'approved']);
});

test('a change to a Protobuf comment alone is caught at every rerun, until it is signed', async () => {
  const { check, decide, owner, register, sync } = await reviewWorld();
  const proto = (comment: string) => `syntax = "proto3";\nmessage Refund {\n${comment}\nint64 amount = 1;\n}`;
  register('refunds-value', proto(''), { extension: 'proto' });
  await sync();
  const checkProto = (comment: string, more = {}) =>
    check({}, { subject: 'refunds-value', format: 'PROTOBUF', schema: proto(comment), ...more });

  const first = await checkProto('// In dollars.', { base: { format: 'PROTOBUF', schema: proto('// In cents.') } });
  expect(first.findings).toHaveLength(1);
  expect((await checkProto('// In dollars.')).findings).toEqual(first.findings);
  await decide(owner, first.review!.id);
  await checkProto('// In dollars.');
  expect((await checkProto('// In cents.')).findings).toHaveLength(1);
});
