import { json, text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { PIPELINE } from '@/test/world';
import { exportEvidence } from './export-evidence';
import { exportRegistrations } from './export-registrations';
import { recordPolicies } from './record-policies';
import { NOTE, order, reviewWorld, SUBJECT } from './reviews.fixture';

test('the export accounts for every version of a period, as things stood then', async () => {
  const world = await reviewWorld();
  const { context, db, check, propose, approve, register, advance, owner, reader } = world;
  const registerLater = async (schema: object) => {
    advance(1000);
    register(SUBJECT, schema);
    await world.sync();
  };
  await recordPolicies(context);
  await approve(await propose(order('dollars')));
  await registerLater(order('dollars'));
  await registerLater(order('dollars', NOTE));
  await check(order('euros', NOTE), { breakGlass: '=SUM(A1)' });
  await registerLater(order('euros', NOTE));
  await approve(await propose(order('euros', NOTE)));
  advance(500);
  world.environment.policy.mode = 'report';
  await recordPolicies(context);
  const from = context.now().toISOString();
  await registerLater(order('pence', NOTE));
  await db.user.delete({ where: { email: reader.email } });

  const exported = async (input: object) => (await exportRegistrations.execute(context, PIPELINE, input)).body;
  const signers = [
    { signer: owner.email, teams: ['checkout'], decision: 'approve' },
    { signer: reader.email, teams: ['payments'], decision: 'approve' },
  ];
  expect(await json(await exported({ format: 'json' }))).toMatchObject([
    { version: 1, outcome: 'baseline' },
    { version: 2, outcome: 'approved', authors: ['author@example.com'], signers, policy: { mode: 'enforce' } },
    { version: 3, outcome: 'no-findings', signers: [] },
    { version: 4, outcome: 'approved-afterwards', breakGlass: ['=SUM(A1)'], signers },
    { version: 5, outcome: 'unreviewed', findings: [{ path: 'amount' }], policy: { mode: 'report' } },
  ]);
  expect((await text(await exported({ from }))).trim().split('\n')).toEqual([
    expect.stringMatching(/^env,subject,version,/),
    expect.stringMatching(/^test,orders-value,5,.*,unreviewed,/),
  ]);
  const csv = await text(await exported({}));
  expect(csv).toContain('reader@example.com (payments) approved');
  expect(csv).toContain(",'=SUM(A1),");
  await expect(exported({ from, to: from })).rejects.toThrow('ends before it begins');
});

test("a review's evidence has both schemas, its decisions and its own audit entries", async () => {
  const { context, propose, approve } = await reviewWorld();
  await recordPolicies(context);
  const id = await propose(order('dollars'));
  await propose(order('euros'));
  await approve(id);
  const evidence = (await json((await exportEvidence.execute(context, PIPELINE, { id })).body)) as {
    auditEntries: { action: string }[];
  };
  expect(evidence).toMatchObject({
    review: { id, state: 'approved' },
    schemas: {
      base: { schema: JSON.stringify(order('cents')) },
      proposed: { schema: JSON.stringify(order('dollars')) },
    },
    decisions: [{ teams: ['checkout'] }, { teams: ['payments'] }],
    policy: { approvals: 1 },
  });
  expect(evidence.auditEntries.map(({ action }) => action)).toEqual([
    'review.opened',
    'review.sign-off-requested',
    'schema.checked',
    'review.signed-off',
    'review.signed-off',
    'review.approved',
  ]);
});

test('a policy is audited when it differs from that of the last start, and only then', async () => {
  const { context, db, environment } = await reviewWorld();
  await Promise.all([recordPolicies(context), recordPolicies(context)]);
  environment.policy.approvals = 2;
  await recordPolicies(context);
  await recordPolicies(context);
  const entries = await db.auditEntry.findMany({
    where: { action: { startsWith: 'policy.' } },
    orderBy: { sequence: 'asc' },
  });
  expect(entries).toMatchObject([{ action: 'policy.set' }, { summary: 'Started with a changed policy: approvals' }]);
});
