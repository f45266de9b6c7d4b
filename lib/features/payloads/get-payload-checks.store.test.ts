import { readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { Budget } from '@/lib/adapters/log/budget';
import { withRecordReader } from '@/lib/adapters/log/record-reader';
import { toJson } from '@/lib/domain/json';
import { MASK } from '@/lib/domain/payloads/checks/payload-check';
import { applyContract } from '@/lib/features/contracts/apply-contract';
import { checkSchema } from '@/lib/features/reviews/check-schema';
import { createWorld, PIPELINE } from '@/test/world';
import { checkRealPayloads, getPayloadChecks } from './get-payload-checks';
import { payoutSchema, payoutWriter } from './payouts.fixture';

const subject = 'payouts-value';
const note = { name: 'note', type: ['null', 'string'], default: null };

async function setUp(topics = ['payouts']) {
  const world = await createWorld({ payloads: { topics } });
  const { context, env } = world;
  const v1 = payoutWriter(world.register(subject, payoutSchema()));
  const v2 = payoutWriter(world.register(subject, payoutSchema(note)), payoutSchema(note));
  const records = Array.from({ length: 100 }, (_, n) => ({ value: n < 50 ? v1(n) : v2(n, { note: null }) }));
  await world.writeLog({ topics: { payouts: { partitions: [records], logStart: { 0: 10 } } } });
  await world.sync();
  await applyContract.execute(context, PIPELINE, {
    env,
    subject,
    contract: { eventId: 'id', fields: { id: { personal: false } } },
  });
  const schema = JSON.stringify(payoutSchema(note, { name: 'currency', type: 'string', default: 'USD' }));
  const answer = await checkSchema.execute(context, PIPELINE, { env, subject, format: 'AVRO', schema });
  return {
    ...world,
    answer,
    proposal: { check: answer.check.id },
    approver: await world.person('approver', 'approver'),
  };
}

test('a check, its page and its review give the same seven results, on generated payloads', async () => {
  const { context, answer, proposal } = await setUp();
  const { checks } = await getPayloadChecks.execute(context, PIPELINE, proposal);
  expect(checks.map(({ outcome }) => outcome).join(' ')).toBe('passed passed passed passed passed attention passed');
  expect(checks.every(({ payloads }) => payloads.real === 0 && payloads.generated > 0)).toBe(true);
  expect(checks[3]?.summary).toBe('The proposal reads the records of v1.');
  expect(answer.payloads.checks).toEqual(checks);
  expect((await getPayloadChecks.execute(context, PIPELINE, { review: answer.review?.id })).checks).toEqual(checks);
});

test('real payloads are masked, audited and kept nowhere', async () => {
  const { context, db, store, proposal, approver } = await setUp();
  const report = await checkRealPayloads.execute(context, approver, proposal);
  expect(report.checks.slice(0, 4).map(({ payloads }) => payloads.real)).toEqual([20, 0, 0, 20]);
  const [oldest] = report.checks[3]?.trials ?? [];
  expect(oldest?.position).toEqual({ topic: 'payouts', partition: 0, offset: '10' });
  expect(oldest?.rows.map(({ read }) => read)).toEqual(['"out-10"', MASK, MASK, 'null', '"USD"']);
  expect(toJson(report)).not.toContain('private-');

  const entries = await db.auditEntry.findMany({ where: { action: 'payloads.viewed' } });
  expect(entries).toMatchObject([{ actor: approver.name, subject }]);
  const files =
    store.kind === 'sqlite'
      ? readdirSync(store.folder).map((name) => readFileSync(`${store.folder}/${name}`, 'latin1'))
      : [];
  expect(toJson([entries, await db.check.findMany(), files])).not.toMatch(/out-\d|private-/);
});

test('they need the permission, which an admin token lacks, and a topic that is turned on', async () => {
  const world = await setUp(['orders']);
  const ask = (actor: typeof PIPELINE) => checkRealPayloads.execute(world.context, actor, world.proposal);
  await expect(ask(await world.person('member', 'member'))).rejects.toMatchObject({ code: 'forbidden' });
  await expect(ask(PIPELINE)).rejects.toMatchObject({ code: 'forbidden' });
  await expect(ask(world.approver)).rejects.toThrow('not turned on');
});

test('a broker that never answers is given up on at the deadline', async () => {
  const silent = createServer((socket) => void socket.unref()).unref();
  await new Promise<void>((resolve) => silent.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => void silent.close());
  const { port } = silent.address() as { port: number };
  const config = { brokers: [`127.0.0.1:${port}`], maxBytesPerSecond: 0, maxBytesPerDay: 0 };
  const limits = { budget: new Budget(Infinity, Infinity), deadline: performance.now() + 200 };
  const answer = await withRecordReader(config, limits, (read) =>
    read('payouts', [{ partition: 0, from: 0n, to: 1n }]),
  );
  expect(answer).toEqual({ records: [], problem: 'The log did not answer in time.' });
});
