import { expect, test } from 'vitest';
import { framed } from '@/lib/adapters/log/snapshot/write-snapshot';
import { applyContract } from '@/lib/features/contracts/apply-contract';
import { recordDeployment } from '@/lib/features/inventory/record-deployment';
import { manifest } from '@/lib/features/verdicts/orders.fixture';
import { PIPELINE, scratchFolder } from '@/test/world';
import { findDecisions } from './find-decisions';
import { NOTE, order, reviewWorld, SUBJECT } from './reviews.fixture';
import { findingIdsOf, loadReview } from './stored-review';

const dollars = order('dollars');

test('a reader that comes after the check must sign: on the page, at a decision, and after a sync', async () => {
  const { propose, decide, show, claim, sync, db, owner, reader, bystander, trailOf } = await reviewWorld();
  const id = await propose(dollars);
  await decide(owner, id);
  await claim('analytics', 'insights', ['amount']);
  expect(
    (await show(id)).signing.teams
      .filter(({ signed }) => !signed)
      .map(({ team }) => team)
      .sort(),
  ).toEqual(['insights', 'payments']);
  expect(await decide(reader, id)).toMatchObject({ state: 'open' });
  expect(await decide(bystander, id)).toMatchObject({ state: 'approved' });

  await claim('analytics', 'insights', ['order_id']);
  const euros = await propose(order('euros'));
  await decide(owner, euros);
  await decide(reader, euros);
  await claim('analytics', 'insights', ['amount']);
  expect(await show(euros)).toMatchObject({ state: 'open', verdict: 'needs-review' });
  await sync();
  expect(await loadReview(db, euros)).toMatchObject({ state: 'open', waitingFor: ['insights'] });
  expect((await trailOf(euros)).slice(-2)).toEqual(['review.sign-off-requested', 'review.reopened']);
});

test("a contract's review asks a reader that came after it opened, too", async () => {
  const { context, env, claim, decide, owner, reader } = await reviewWorld();
  const apply = (unit: string) =>
    applyContract.execute(context, PIPELINE, {
      env,
      subject: SUBJECT,
      contract: { fields: { amount: { unit } } },
      authors: ['author@example.com'],
    });
  await apply('cents');
  const { id } = (await apply('dollars')).review!;
  await claim('analytics', 'insights', ['amount']);
  await decide(owner, id);
  expect(await decide(reader, id)).toMatchObject({ state: 'open' });
});

test('a registered version stays approved when the team that was stood in for gets an approver', async () => {
  const { propose, decide, show, person, register, sync, db, owner } = await reviewWorld();
  const id = await propose(dollars, { authors: ['reader@example.com'] });
  await decide(owner, id);
  register(SUBJECT, order('dollars', NOTE));
  await sync();
  await person('newcomer', 'approver', ['payments']);
  await propose(order('euros'));
  expect(await show(id)).toMatchObject({ state: 'approved', version: 2, decisions: [{ standsInFor: ['payments'] }] });
  expect(await db.schemaVersion.count({ where: { approval: 'unreviewed' } })).toBe(0);
});

test("an author who gets an account after the check still can't sign, and nor can a token's person", async () => {
  const { propose, decide, person, owner } = await reviewWorld();
  const id = await propose(dollars, { authors: ['Late@example.com'] }, { ...PIPELINE, email: owner.email });
  await expect(decide(await person('late', 'approver', ['payments']), id)).rejects.toThrow('You are an author');
  await expect(decide(owner, id)).rejects.toThrow('You are an author');
});

test('a sign-off holds in another environment only where that one accepts it', async () => {
  const elsewhere = { registry: { folder: scratchFolder() }, policy: { signOff: 'every-change' as const } };
  const environments = {
    trusting: { ...elsewhere, policy: { ...elsewhere.policy, acceptSignOffsFrom: 'source' } },
    wary: elsewhere,
    source: elsewhere,
  };
  const { check, propose, decide, sync, db, owner, context } = await reviewWorld({}, { environments });
  for (const env of Object.keys(environments)) await sync(env);
  const waiting = await propose(dollars, { env: 'trusting' });
  await decide(owner, await propose(dollars, { env: 'source' }));

  const review = await loadReview(db, waiting);
  expect(review.state).toBe('approved');
  expect((await check(dollars, { env: 'trusting' })).verdict).toBe('safe');
  expect((await check(dollars, { env: 'wary' })).verdict).toBe('needs-review');
  expect(await findDecisions(db, context.config.environments[1]!, SUBJECT, findingIdsOf(review))).toMatchObject([
    { env: 'source' },
  ]);
});

test('the policy sets the number of approvals, and report mode approves nothing', async () => {
  const policy = { subjects: [{ pattern: 'orders-*', mode: 'report' as const, approvals: 3 }] };
  const { check, approve, decide, bystander } = await reviewWorld({ policy });
  const first = await check(dollars);
  expect(first).toMatchObject({ verdict: 'needs-review', enforced: false });
  await approve(first.review!.id);
  expect((await check(dollars)).verdict).toBe('needs-review');
  await decide(bystander, first.review!.id);
  expect((await check(dollars)).verdict).toBe('safe');
});

test("a producer on the latest version is deployed by registering, so its team signs and a reader's hold applies", async () => {
  const { context, env, propose, check, decide, db, owner, reader } = await reviewWorld();
  const connector = manifest('connector', { version: 'latest' }, 'writes') as never;
  await recordDeployment.execute(context, PIPELINE, { env, version: '1', manifest: connector });
  const id = await propose(dollars);
  expect((await loadReview(db, id)).asks[0]!.teams).toEqual(['checkout', 'connector', 'payments']);
  await decide(owner, id);
  await decide(reader, id, { answer: 'deploy-first' });
  expect((await check(dollars)).reasons).toMatchObject([{ code: 'deploy-first', service: 'billing' }]);
});

test('"we must deploy first" waits for the readers of that team, and not for one with no team', async () => {
  const { propose, decide, show, context, env, reader } = await reviewWorld();
  const dashboard = { service: 'dashboard', reads: [{ subject: SUBJECT, uses: ['order_id'] }] };
  await recordDeployment.execute(context, PIPELINE, { env, version: '1', manifest: dashboard });
  const id = await propose(dollars);
  await decide(reader, id, { answer: 'deploy-first' });
  expect((await show(id)).decisions[0]!.awaitedVersions).toEqual([{ service: 'billing' }]);
});

test.each([
  { headers: undefined, rules: ['meaning/key-schema-changed'] },
  { headers: { __key_schema_id: Buffer.from([1, ...Array(16).fill(7)]) }, rules: [] },
])(
  'any new version of a key subject is a finding, unless ids travel in headers: $rules',
  async ({ headers, rules }) => {
    const { register, write, writeLog, sync, check } = await reviewWorld();
    const id = register('orders-key', order('cents'));
    write('schemas/orders-key/1.meta.yaml', `{ id: ${id}, guid: 07070707-0707-0707-0707-070707070707 }`);
    const key = headers ? Buffer.from('key') : framed(id);
    await writeLog({ topics: { orders: { partitions: [[{ key, headers, value: framed(1) }]] } }, groups: {} });
    await sync();
    const { findings } = await check(order('cents', NOTE), { subject: 'orders-key' });
    expect(findings.map(({ rule }) => rule)).toEqual(rules);
  },
);

test('break-glass is audited with its review after the fact, and signing that approves no change', async () => {
  const { check, decide, show, trailOf, owner } = await reviewWorld();
  const { enforced, breakGlassReviews } = await check(dollars, { breakGlass: 'Checkout is down' });
  const { id } = breakGlassReviews![0]!;
  expect(enforced).toBe(false);
  expect(await trailOf(id)).toContain('break-glass.used');
  expect(await show(id)).toMatchObject({ kind: 'break-glass', overridden: { verdict: 'needs-review' } });
  expect(await decide(owner, id)).toMatchObject({ state: 'approved' });
  expect((await check(dollars)).verdict).toBe('needs-review');

  const again = await check(order('euros'), { breakGlass: 'Checkout is down' });
  expect((await show(again.breakGlassReviews![0]!.id)).state).toBe('open');
});
