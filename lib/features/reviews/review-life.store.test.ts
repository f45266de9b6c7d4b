import { expect, test } from 'vitest';
import type { Actor } from '@/lib/domain/access/permissions';
import { countWaitingReviews } from '@/lib/features/overview/count-waiting-reviews';
import { PIPELINE } from '@/test/world';
import { commentOnReview } from './comment-on-review';
import { getCheck } from './get-check';
import { listReviews } from './list-reviews';
import { markChange, recheckReview } from './mark-change';
import { NOTE, order, reviewWorld, SUBJECT } from './reviews.fixture';
import { revokeDecision } from './revoke-decision';
import { endWaiver, grantWaiver } from './waivers';
import { withdrawReview } from './withdraw-review';

const dollars = order('dollars');
const currency = { name: 'currency', type: 'string', default: 'USD' };
const reason = 'For a reason';

test("the inbox has what waits for one's team, what one opened, and all, and the sidebar counts the first", async () => {
  const { context, env, propose, decide, author, owner, reader, bystander } = await reviewWorld();
  const first = await propose(dollars);
  const second = await propose(order('euros'), { authors: [] });
  const list = async (actor: Actor, input: object) =>
    (await listReviews.execute(context, actor, { env, ...input })).rows.map(({ id }) => id);
  await decide(reader, first);
  expect(await list(reader, { view: 'waiting' })).toEqual([second]);
  expect(await list(author, { view: 'waiting' })).toEqual([second]);
  expect(await list(bystander, { view: 'waiting' })).toEqual([]);
  expect(await list(author, { view: 'mine' })).toEqual([first]);
  expect(await list(bystander, { pageSize: 1, page: 2 })).toEqual([first]);
  expect(await countWaitingReviews.execute(context, owner, { env })).toEqual({ count: 2 });
  expect(await countWaitingReviews.execute(context, reader, { env })).toEqual({ count: 1 });
});

test('a revision links to the proposal before, and says what differs and whose sign-off it ended', async () => {
  const { propose, decide, show, trailOf, owner, reader } = await reviewWorld();
  const link = 'https://git.example.com/pull/7';
  const first = await propose(dollars, { link });
  await decide(owner, first);
  await decide(reader, first, { decision: 'request-changes' });
  expect(await show(first)).toMatchObject({ state: 'changes-requested', verdict: 'needs-review' });

  const second = await propose(order('cents', currency), { link });
  expect(await show(first)).toMatchObject({ state: 'superseded', revisedBy: second, verdict: null });
  expect(await trailOf(first)).toContain('review.superseded');
  expect(await show(second)).toMatchObject({
    state: 'open',
    revises: { id: first, added: [{ path: 'currency' }], dropped: [{ path: 'amount' }], endedSignOffs: [owner.email] },
  });
});

test("approving a later proposal takes back one's no to the findings that it has, and to no others", async () => {
  const { propose, check, decide, approve, reader } = await reviewWorld();
  const both = order('dollars', currency);
  await decide(reader, await propose(both), { decision: 'reject' });
  expect((await check(dollars)).verdict).toBe('blocked');
  await approve(await propose(dollars));
  expect((await check(dollars)).verdict).toBe('safe');
  expect((await check(both)).verdict).toBe('blocked');
});

test('a signer or an admin revokes a decision, and a registered version is then unreviewed again', async () => {
  const { context, db, propose, approve, check, register, sync, person, owner, reader, trailOf } = await reviewWorld();
  const id = await propose(dollars, { authors: ['author@example.com', 'meddler@example.com'] });
  await approve(id);
  register(SUBJECT, dollars);
  await sync();
  const revoke = (actor: Actor, decision: number) => revokeDecision.execute(context, actor, { id, decision, reason });
  await expect(revoke(reader, 1)).rejects.toThrow(`Only ${owner.email}`);
  await expect(revoke(await person('meddler', 'admin'), 1)).rejects.toThrow('who is no author');
  expect(await Promise.all([revoke(owner, 1), revoke(owner, 1)])).toMatchObject([{ state: 'open' }, { state: 'open' }]);
  await revoke(await person('admin', 'admin'), 2);
  expect((await trailOf(id)).filter((action) => action === 'review.revoked')).toHaveLength(2);
  expect(await db.schemaVersion.count({ where: { approval: 'unreviewed' } })).toBe(1);
  expect((await check(dollars)).verdict).toBe('needs-review');
});

test("an author withdraws a proposal, which sheds no rejection, and can't withdraw what is registered", async () => {
  const { context, propose, check, decide, show, register, sync, author, owner, reader } = await reviewWorld();
  const id = await propose(dollars);
  const withdraw = (actor: Actor) => withdrawReview.execute(context, actor, { id, reason });
  await decide(reader, id, { decision: 'reject' });
  await expect(withdraw(owner)).rejects.toThrow('Only its authors');
  await withdraw(author);
  await expect(decide(owner, id)).rejects.toThrow('was withdrawn');
  expect(await check(dollars)).toMatchObject({ verdict: 'blocked', review: { id } });
  expect((await show(id)).state).toBe('rejected');
  register(SUBJECT, dollars);
  await sync();
  await expect(withdraw(author)).rejects.toThrow('has happened already');
});

test('a change marked from a check with no finding needs sign-off, and the marker may give it', async () => {
  const { context, check, approve, reader, show } = await reviewWorld();
  const reworded = {
    ...order('cents'),
    fields: [order('cents').fields[0], { name: 'amount', type: 'long', doc: 'The total, in cents!' }],
  };
  const first = await check(reworded);
  expect(first).toMatchObject({ verdict: 'safe', review: undefined });
  const mark = (change: string) =>
    markChange.execute(context, reader, { check: first.check.id, change, reason: 'It now has tax' });
  await expect(mark('no-such-change')).rejects.toThrow("doesn't make this change");
  const { review } = await mark(first.rewrittenDocs[0]!.id);

  expect(await getCheck.execute(context, PIPELINE, first.check)).toMatchObject({
    givenVerdict: 'safe',
    ruling: { verdict: 'needs-review' },
    review: review!.id,
  });
  expect(await show(review!.id)).toMatchObject({
    authors: ['author@example.com'],
    findings: [{ effect: 'It now has tax' }],
  });
  expect(await check(reworded)).toMatchObject({ verdict: 'needs-review', review });
  await approve(review!.id);
  expect((await check(reworded)).verdict).toBe('safe');
});

test('a review that gains a marked change keeps its comments, and refuses a sign-off of what it was', async () => {
  const { context, propose, decide, show, owner, reader } = await reviewWorld();
  const id = await propose(order('dollars', NOTE));
  const seen = await show(id);
  const change = seen.diff!.changes.find(({ path }) => path === 'note')!.id;
  const comment = () => commentOnReview.execute(context, reader, { id, change, text: 'Is this free text?' });
  await Promise.all([comment(), comment()]);
  expect(await markChange.execute(context, reader, { review: id, change, reason })).toMatchObject({ review: { id } });
  await expect(decide(owner, id, { findings: seen.findings.map((each) => each.id) })).rejects.toThrow(
    'not the ones that you saw',
  );
  expect(await show(id)).toMatchObject({ comments: [{ changeId: change }], findings: [{}, {}], findingsMoved: false });
  expect(await propose(order('dollars', NOTE))).toBe(id);
});

test('once another version is approved, a review says that its findings have moved, and can be measured again', async () => {
  const { context, propose, approve, show, register, sync, owner } = await reviewWorld();
  const id = await propose(order('euros'));
  await approve(await propose(dollars));
  register(SUBJECT, dollars);
  await sync();
  expect(await show(id)).toMatchObject({ findingsMoved: true, verdict: 'needs-review' });
  const { review } = await recheckReview.execute(context, owner, { id });
  expect(await show(id)).toMatchObject({ state: 'superseded' });
  expect(await show(review!.id)).toMatchObject({
    baseVersion: 2,
    authors: ['author@example.com'],
    findingsMoved: false,
  });
});

test("an admin's waiver sets one reason aside until it expires or is ended; an author's and a token's don't", async () => {
  const { context, env, db, check, person, advance, sync, owner } = await reviewWorld();
  const [admin, meddler] = [await person('admin', 'admin'), await person('meddler', 'admin')];
  const withoutAmount = { ...order('cents'), fields: order('cents').fields.slice(0, 1) };
  const first = await check(withoutAmount, { authors: [meddler.name] });
  expect(first.reasons).toMatchObject([{ code: 'uses-field', service: 'billing' }]);
  const { code, service, group, field } = first.reasons[0]!;
  const inHours = (hours: number) => new Date(context.now().getTime() + hours * 3_600_000).toISOString();
  const waive = (actor: Actor, more = {}) =>
    grantWaiver.execute(context, actor, {
      check: first.check.id,
      code,
      service,
      group,
      field,
      reason,
      expiresAt: inHours(1),
      ...more,
    });

  await expect(waive(PIPELINE)).rejects.toThrow('not an API token');
  await expect(waive(owner)).rejects.toThrow('It takes the role "admin"');
  await expect(waive(meddler)).rejects.toThrow('You are an author');
  await expect(waive(admin, { service: undefined })).rejects.toThrow("doesn't have this reason");
  await expect(waive(admin, { expiresAt: inHours(24 * 91) })).rejects.toThrow('within the next 90 days');
  await db.job.deleteMany();
  await Promise.all([waive(admin), waive(admin)]);
  expect(await db.waiver.count()).toBe(1);
  expect((await db.job.findMany()).map(({ data }) => JSON.parse(data))).toContainEqual({ env, subjects: [SUBJECT] });
  expect((await check(withoutAmount)).verdict).toBe('safe');
  expect((await check(withoutAmount, { authors: [admin.name] })).verdict).toBe('blocked');

  advance(3_600_000);
  await sync();
  expect((await check(withoutAmount)).verdict).toBe('blocked');
  await endWaiver.execute(context, admin, await waive(admin));
  expect((await check(withoutAmount)).verdict).toBe('blocked');

  const { review, reasons } = await check(dollars);
  const unsigned = {
    review: review!.id,
    code: 'unsigned-finding',
    field: reasons[0]!.field,
    reason,
    expiresAt: inHours(1),
  };
  await expect(grantWaiver.execute(context, admin, unsigned)).rejects.toThrow("A sign-off can't be waived");
});
