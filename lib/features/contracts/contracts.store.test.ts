import { text } from 'node:stream/consumers';
import { Parser } from '@asyncapi/parser';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { verifyAudit } from '@/lib/features/audit/verify-audit';
import { order, reviewWorld, SUBJECT } from '@/lib/features/reviews/reviews.fixture';
import { createWorld, PIPELINE } from '@/test/world';
import { applyContract } from './apply-contract';
import { exportAsyncApi } from './export-asyncapi';
import { getContract, listContractRevisions } from './get-contract';
import { loadContract } from './load-contract';

const FIRST = { eventId: 'order_id', replaySafe: true, fields: { amount: { unit: 'cents' } } };

async function contractWorld() {
  const world = await reviewWorld();
  const where = { env: world.env, subject: SUBJECT };
  return {
    ...world,
    apply: (contract, more = {}, actor = world.author) =>
      applyContract.execute(world.context, actor, { ...where, contract, ...more }),
    show: () => getContract.execute(world.context, PIPELINE, where),
    states: async () =>
      (await listContractRevisions.execute(world.context, PIPELINE, where)).rows.map(({ state }) => state),
  };
}

test('a first promise takes effect at once, and a changed one once it is signed', async () => {
  const { apply, show, states, decide, author, owner, reader, context } = await contractWorld();
  expect(await apply(FIRST)).toMatchObject({ outcome: 'applied', revision: 1 });
  expect(await apply(FIRST)).toMatchObject({ outcome: 'unchanged', revision: 1 });

  const dollars = { ...FIRST, fields: { amount: { unit: 'dollars' } } };
  const { outcome, review } = await apply(dollars);
  expect(outcome).toBe('proposed');
  expect(await apply(dollars)).toMatchObject({ outcome: 'proposed', revision: 2, review });
  await expect(decide(author, review.id)).rejects.toThrow('You are an author');
  await decide(owner, review.id);
  expect(await show()).toMatchObject({ contract: FIRST, proposed: { contract: dollars, reviewId: review.id } });

  await decide(reader, review.id);
  expect(await show()).toMatchObject({ contract: dollars, revision: 2, proposed: null });
  expect(await states()).toEqual(['in-force', 'replaced']);
  expect(await verifyAudit.execute(context, PIPELINE, {})).toMatchObject({ whole: true });
});

test('a later edit replaces a proposal, whose review then changes nothing; sign-offs carry over', async () => {
  const { apply, show, states, decide, owner, reader, bystander, db } = await contractWorld();
  await apply(FIRST);
  const first = await apply({ ...FIRST, replaySafe: false });
  await decide(owner, first.review.id);
  await decide(reader, first.review.id);

  const second = await apply({ ...FIRST, replaySafe: false, description: 'An order.' });
  expect(await db.review.findMany({ orderBy: { id: 'asc' } })).toMatchObject([
    { state: 'superseded' },
    { state: 'open' },
  ]);
  await decide(bystander, second.review.id);
  expect((await show()).contract).toMatchObject({ replaySafe: false, description: 'An order.' });
  expect(await states()).toEqual(['in-force', 'withdrawn', 'replaced']);
});

test('a rejected change never takes effect, and an undone one must be signed afresh', async () => {
  const { apply, show, decide, owner } = await contractWorld();
  const personal = (personal: boolean) => ({ fields: { order_id: { personal } } });
  await apply(personal(true));
  await decide(owner, (await apply(personal(false))).review.id);
  await apply(personal(true));

  const again = await apply(personal(false));
  expect(again.outcome).toBe('proposed');
  await decide(owner, again.review.id, { decision: 'reject' });
  expect(await show()).toMatchObject({ contract: personal(true), proposed: { reviewState: 'rejected' } });
});

test('nobody takes a subject from its owner without that owner', async () => {
  const { apply, decide, owner, bystander, db, sync } = await contractWorld();
  const ownerNow = async () => (await db.subject.findFirstOrThrow()).owner;
  const { review } = await apply({ owner: 'insights' }, {}, bystander);
  await sync();
  expect(await ownerNow()).toBe('checkout');
  await decide(owner, review.id);
  expect(await ownerNow()).toBe('insights');
  await sync();
  expect(await ownerNow()).toBe('insights');
});

test('of two edits made from one revision, one is refused', async () => {
  const { apply, states } = await contractWorld();
  const results = await Promise.allSettled(
    ['One.', 'Two.'].map((description) => apply({ description }, { lastRevision: 0 })),
  );
  expect(results.map(({ status }) => status).sort()).toEqual(['fulfilled', 'rejected']);
  expect(await states()).toEqual(['in-force']);
});

test('old evidence never says that a promise holds', async () => {
  const { apply, show, advance } = await contractWorld();
  await apply(FIRST);
  expect((await show()).checks[0].result).toBe('holds');
  advance(3_600_000);
  expect((await show()).checks[0]).toMatchObject({ check: 'evidence', result: 'unknown' });
});

test('bad input is refused with its cause', async () => {
  const { apply } = await contractWorld();
  await expect(apply({ retention: 'a month' })).rejects.toThrow('contract.retention: Write a duration');
  await expect(apply({ eventId: 'a..b' })).rejects.toThrow('is not a field path');
  await expect(apply({}, { subject: 'order-value' })).rejects.toThrow('Did you mean "orders-value"?');
  await expect(apply(FIRST, {}, { ...PIPELINE, onlyTeam: 'payments' })).rejects.toThrow("another team's");
});

test("a check of a schema knows the contract's event id", async () => {
  const { apply, check } = await contractWorld();
  await apply(FIRST);
  const widened = order('cents');
  widened.fields[0] = { name: 'order_id', type: ['string', 'long'] };
  expect((await check(widened)).findings).toMatchObject([{ rule: 'meaning/promised-field-changed' }]);
});

test("owners and personal data come from the configuration and the registry's metadata", async () => {
  const { register, sync, db, env, context, writeLog } = await createWorld({
    owners: [{ pattern: 'orders-*', team: 'checkout' }],
  });
  const metadata = {
    properties: { owner: 'growth' },
    tags: { 'OrderPlaced.order_id': ['PII'], 'Other.amount': ['PII'], '**.amount': ['PUBLIC'] },
  };
  register('orders-value', order('cents'), { metadata });
  register('leads-value', order('cents', { name: 'handle', type: 'string', 'confluent:tags': ['PII'] }), { metadata });
  register('strays-value', order('pence'), { metadata: { tags: 7, properties: { owner: [] } } });
  await writeLog({ topics: { leads: { partitions: [[]], config: { 'retention.ms': '-1' } } }, groups: {} });
  await sync();

  const subjects = await db.subject.findMany({ orderBy: { name: 'asc' } });
  expect(subjects.map(({ owner }) => owner)).toEqual(['growth', 'checkout', null]);
  expect(await loadContract(db, env, 'leads-value')).toEqual({
    fields: { order_id: { personal: true }, handle: { personal: true } },
  });
  const { checks } = await getContract.execute(context, PIPELINE, { env, subject: 'leads-value' });
  expect(checks[0]).toMatchObject({ check: 'erasure', result: 'broken', topic: 'leads' });

  const entries = await db.auditEntry.count();
  await sync();
  expect(await db.auditEntry.count()).toBe(entries);
});

test('an environment is valid AsyncAPI, whatever its names', async () => {
  const { apply, register, sync, context, env } = await contractWorld();
  const odd = {
    type: 'record',
    name: 'Node',
    fields: ['__proto__', '$ref', 'next'].map((name) => ({ name, type: ['null', 'Node'], doc: 'No: {x}' })),
  };
  for (const subject of ['a/b {c}', 'a b {c}', 'constructor']) register(subject, odd);
  register('broken-value', '{');
  await sync();
  await apply(FIRST);

  const exported = await text((await exportAsyncApi.execute(context, PIPELINE, { env })).body);
  const { document, diagnostics } = await new Parser().parse(exported);
  expect(diagnostics.filter(({ severity }) => severity === 0)).toEqual([]);
  expect(document.allMessages().length).toBe(4);
  expect(parse(exported)).toMatchObject({
    info: { description: expect.stringContaining('broken-value') },
    channels: { orders: { address: 'orders' } },
    operations: { 'billing.receive.orders-value': { action: 'receive', 'x-team': 'payments' } },
    components: {
      messages: {
        'orders-value': {
          correlationId: { location: '$message.payload#/order_id' },
          'x-contract': { owner: 'checkout' },
        },
      },
    },
  });
});
