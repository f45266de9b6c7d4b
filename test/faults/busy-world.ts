import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished } from 'vitest';
import { stringify } from 'yaml';
import { framed } from '@/lib/adapters/log/snapshot/write-snapshot';
import { parseCoverage } from '@/lib/domain/census/coverage';
import { verifyAudit } from '@/lib/features/audit/verify-audit';
import { order, reviewWorld, SUBJECT } from '@/lib/features/reviews/reviews.fixture';
import { findingIdsOf, loadReview } from '@/lib/features/reviews/stored-review';
import { canIDelete } from '@/lib/features/verdicts/can-i-delete';
import { apiOf } from '@/test/api';
import { storedCensus } from '@/test/census';
import { startCli } from '@/test/cli';
import { eventually } from '@/test/kafka';
import { PIPELINE } from '@/test/world';

const PARTITIONS = 40;
const parcel = (...names: string[]) => ({
  type: 'record',
  name: 'Parcel',
  fields: names.map((name) => ({ name, type: 'string', default: '' })),
});

/**
 * A world for a server to work on while something goes wrong, with what must hold afterwards. One record of
 * `parcels-value` v1 is always retained, so deleting that version looks safe only if evidence has been lost.
 */
export async function busyWorld() {
  const world = await reviewWorld({ syncInterval: '0s' });
  const { db, env, store } = world;
  const context = { ...world.context, now: () => new Date() };
  const [v1, v2] = [world.register('parcels-value', parcel('a')), world.register('parcels-value', parcel('a', 'b'))];
  const review = await world.propose(order('dollars'));
  const findings = findingIdsOf(await loadReview(db, review));
  const api = await apiOf(world);
  const [pipeline, signer] = [await api.token('admin'), await api.signUp('signer', 'approver', ['checkout'])];
  const acknowledged = { reasons: [] as string[], checks: [] as number[], ticket: 0 };
  let [generation, attempts] = [0, 0];

  /** Gives the next sync a schema to store, and every partition to read again. */
  async function change({ retainsV1 = true } = {}) {
    generation++;
    world.register(`extra-${generation}-value`, parcel('a'));
    const partitions = Array.from({ length: PARTITIONS }, (_, partition) =>
      Array.from({ length: 50 + generation }, (_, n) => ({
        value: framed(retainsV1 && partition === generation % PARTITIONS && n === 20 ? v1 : v2),
      })),
    );
    const atEnd = { offsets: { orders: { 0: 1 } } };
    await world.writeLog({
      topics: { orders: { partitions: [[{ value: framed(1) }]] }, parcels: { partitions } },
      groups: { billing: atEnd, analytics: atEnd },
    });
  }

  async function post(url: string, headers: object, path: string, body = {}) {
    const request = { method: 'POST', headers: { ...headers }, body: JSON.stringify(body) };
    const response = await fetch(`${url}/api${path}`, request);
    if (!response.ok) throw new Error(`${path} answered ${response.status}: ${await response.text()}`);
    return response.json();
  }

  /** A sign-off, a check and a request to sync. Throws at the first that isn't acknowledged. */
  async function write(url: string) {
    const reason = `Reason ${++attempts}`;
    await post(url, signer, `/reviews/${review}/decisions`, { decision: 'approve', reason, findings });
    acknowledged.reasons.push(reason);
    const proposal = { schema: JSON.stringify(order('dollars')), authors: ['author@example.com'] };
    const { check } = await post(url, pipeline, `/environments/${env}/subjects/${SUBJECT}/checks`, proposal);
    acknowledged.checks.push(check.id);
    const { ticket } = await post(url, pipeline, `/environments/${env}/sync`);
    acknowledged.ticket = Math.max(acknowledged.ticket, ticket);
  }

  /** Writes, whatever the answers, until the function that it gives is called. */
  function keepWriting(url: string) {
    let stopped = false;
    const writing = (async () => {
      while (!stopped) await write(url).catch(() => sleep(20));
    })();
    return () => ((stopped = true), writing);
  }

  const deletion = async () =>
    (await canIDelete.execute(context, PIPELINE, { env, subject: 'parcels-value', version: 1 })).verdict;

  /** What holds at every moment. Call it while nothing writes. */
  async function expectSound() {
    const reasons = (await db.decision.findMany()).map(({ reason }) => reason);
    expect(reasons).toEqual(expect.arrayContaining(acknowledged.reasons));
    expect(await db.auditEntry.count({ where: { action: 'review.signed-off' } })).toBe(reasons.length);
    const checks = (await db.check.findMany({ select: { id: true } })).map(({ id }) => id);
    expect(checks).toEqual(expect.arrayContaining(acknowledged.checks));
    expect(await verifyAudit.execute(context, PIPELINE, {})).toMatchObject({ whole: true });
    for (const { coverage, spans } of await db.partition.findMany({ include: { spans: true } })) {
      const counted = spans.reduce((sum, { side, count }) => sum + (side === 'value' ? count : 0n), 0n);
      expect(counted).toBe(parseCoverage(coverage).reduce((sum, { from, to }) => sum + to - from, 0n));
    }
    expect(await deletion()).not.toBe('safe');
  }

  const unfinishedJobs = async () =>
    store.kind === 'sqlite'
      ? db.job.findMany()
      : db.$queryRaw<unknown[]>`SELECT data, CAST(state AS TEXT) FROM pgboss.job WHERE state <> 'completed'`;

  /** Asks for nothing: every job and every acknowledged sync must end by itself. */
  async function expectCaughtUp() {
    await eventually(async () => expect(await unfinishedJobs()).toEqual([]));
    const state = await db.environment.findUniqueOrThrow({ where: { name: env } });
    expect(state.syncCompleted).toBeGreaterThanOrEqual(acknowledged.ticket);
    expect(state.syncError).toBeNull();
    await expectAllRead();
  }

  async function expectAllRead() {
    const { tallies, unread } = await storedCensus(db, 'parcels');
    expect(unread).toEqual([]);
    expect(Object.values(tallies).reduce((sum, { count }) => sum + count, 0)).toBe(PARTITIONS * (50 + generation));
    expect(await db.subject.count({ where: { name: { startsWith: 'extra-' } } })).toBe(generation);
  }

  /** The built command, on this world's store. */
  async function start(
    command: 'serve' | 'worker',
    settings = {},
    databaseUrl = 'url' in store ? store.url : undefined,
  ) {
    const test = { registry: { folder: 'schemas' }, kafka: [{ snapshot: 'log' }], syncInterval: '0s' };
    const environments = { test: { ...test, owners: [{ pattern: '*', team: 'checkout' }], ...settings } };
    const file = world.write('readership.yaml', stringify({ publicUrl: context.publicUrl, environments }));
    const flags = command === 'serve' ? ['--port', '0', ...('folder' in store ? ['--data', store.folder] : [])] : [];
    const started = await startCli([command, '--config', file, ...flags], { env: { DATABASE_URL: databaseUrl } });
    onTestFinished(() => started.stop());
    return started;
  }

  await change();
  await world.sync();
  const checks = { deletion, expectSound, expectCaughtUp, expectAllRead };
  return { ...world, ...checks, review, findings, pipeline, signer, acknowledged, change, write, keepWriting, start };
}
