import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { framed } from '@/lib/adapters/log/snapshot/write-snapshot';
import { gist } from '@/lib/domain/verdict/world.fixture';
import { claimGroups } from '@/lib/features/inventory/claim-groups';
import { listGroups } from '@/lib/features/inventory/list-groups';
import { loadReadership } from '@/lib/features/inventory/load-readership';
import { recordDeployment } from '@/lib/features/inventory/record-deployment';
import { recordUndeployment } from '@/lib/features/inventory/record-undeployment';
import { getSyncStatus } from '@/lib/features/sync/get-sync-status';
import { getRetained } from '@/lib/features/topics/get-retained';
import { getTopic } from '@/lib/features/topics/get-topic';
import { auditField } from '@/lib/features/verdicts/audit-field';
import { canIDelete } from '@/lib/features/verdicts/can-i-delete';
import { canIDeploy } from '@/lib/features/verdicts/can-i-deploy';
import { order, orderId, V1, V2 } from '@/lib/features/verdicts/orders.fixture';
import { freePort } from '@/scripts/rig/kafka';
import { administer, type RabbitRig, startRabbitMq } from '@/scripts/rig/rabbitmq';
import { avro, record } from '@/test/inventory-world';
import { createHost } from '@/test/rabbitmq';
import { storeOffset } from '@/test/stream-offsets';
import { createWorld, PIPELINE } from '@/test/world';
import { listQueues } from './list-queues';

const SUBJECT = 'order-placed';
const QUORUM = { 'x-queue-type': 'quorum' };
const STREAM = { 'x-queue-type': 'stream' };
/** It requires `amount`, which v1 lacks. */
const strict = order(orderId, { name: 'amount', type: ['null', 'long'] });
const eventually = (check) => vi.waitFor(check, { timeout: 30_000, interval: 300 });

let rig: RabbitRig;
beforeAll(async () => void (rig = await startRabbitMq(['collect_statistics_interval = 500'])), 300_000);
afterAll(() => rig.stop());

/** Two versions of a subject that is tied to the topic exchange `orders`. */
async function shop(log = {}, settings = {}) {
  const host = await createHost(rig);
  await host.channel.assertExchange('orders', 'topic');
  const rabbitmq = [{ ...host.settings, subjects: { [SUBJECT]: { exchange: 'orders' } }, ...log }];
  const world = await createWorld({ kafka: [], rabbitmq, policy: { writerWindow: '0s' }, ...settings });
  const [v1, v2] = [V1, V2].map((schema) => framed(world.register(SUBJECT, schema)));
  const run = (useCase, input = {}) => useCase.execute(world.context, PIPELINE, { env: world.env, ...input });
  const reads = (queue, schema, more = {}) => ({
    version: '2',
    manifest: { service: queue, reads: [{ subject: SUBJECT, queue, schema: avro(schema), ...more }] },
  });
  return {
    ...host,
    world,
    v1,
    v2,
    run,
    async sync() {
      world.advance(60_000);
      await world.sync();
      return (await run(getSyncStatus)).sources.at(-1).error;
    },
    deploy: (queue, schema, more?) => run(recordDeployment, reads(queue, schema, more)),
    canDeploy: (queue, schema = strict, more?) => run(canIDeploy, reads(queue, schema, more)),
    blockers: () => run(auditField, { subject: SUBJECT, path: 'total_cents' }),
    async unclaimed(subject = SUBJECT) {
      const { unclaimedGroups } = await loadReadership(world.db, world.environment, subject, world.context.now());
      return unclaimedGroups.map(({ group }) => group).sort();
    },
  };
}

describe('who reads', () => {
  test('are the queues to which the server itself routes each subject', async () => {
    const keys = { placed: 'order.placed.eu', shipped: 'order.shipped', lost: 'parcel' };
    const subjects = Object.fromEntries(
      Object.entries(keys).map(([name, routingKey]) => [name, { exchange: 'events', routingKey }]),
    );
    const { channel, queue, publish, put, path, sync, unclaimed } = await shop({ subjects });
    await channel.assertExchange('events', 'topic', { alternateExchange: 'strays' });
    for (const name of ['strays', 'copies', 'rest']) await channel.assertExchange(name, 'fanout');
    await channel.assertExchange('exact', 'direct');
    await put(`policies/${path}/rest`, { pattern: '^exact$', definition: { 'alternate-exchange': 'rest' } });
    await channel.bindExchange('exact', 'events', 'order.#');
    await channel.bindExchange('copies', 'exact', 'order.shipped');
    await channel.bindExchange('events', 'copies', '');
    const bindings = {
      all: ['events', 'order.#'],
      europe: ['events', '*.*.eu'],
      short: ['events', 'order.*'],
      none: ['events', 'order'],
      literal: ['exact', 'order.*'],
      copy: ['copies'],
      stray: ['strays'],
      unmatched: ['rest'],
    };
    for (const [name, binding] of Object.entries(bindings)) await queue(name, [binding]);
    expect(await sync()).toBeNull();

    for (const [subject, key] of Object.entries(keys)) {
      await publish('events', key, [Buffer.from('x')]);
      const reached = [];
      for (const name of Object.keys(bindings)) if ((await channel.purgeQueue(name)).messageCount) reached.push(name);
      expect(reached).not.toEqual([]);
      expect(await unclaimed(subject)).toEqual(reached.sort());
    }
  });

  test('an unclaimed queue is unknown until it is claimed, declared, unbound or deleted', async () => {
    const { channel, queue, sync, blockers, run, deploy, unclaimed } = await shop();
    for (const name of ['billing', 'mailer', 'old', 'gone']) await queue(name, [['orders', '#']]);
    await queue('unrelated');
    await sync();
    expect(await unclaimed()).toEqual(['billing', 'gone', 'mailer', 'old']);
    expect((await blockers()).verdict).toBe('unknown');

    await run(claimGroups, { groups: ['mailer'], service: 'mailer', uses: ['order_id'] });
    await deploy('billing', V2);
    await channel.unbindQueue('old', 'orders', '#');
    await channel.deleteQueue('gone');
    await sync();
    expect(await blockers()).toMatchObject({ verdict: 'blocked', reasons: [{ service: 'billing', group: 'billing' }] });
    await channel.deleteQueue('billing');
    await run(recordUndeployment, { service: 'billing' });
    await sync();
    expect(gist(await blockers())).toBe('safe');
  });

  test("a claim, and a manifest that names only the exchange, concern the queue's own subjects", async () => {
    const tie = (routingKey) => ({ exchange: 'orders', routingKey });
    const { queue, sync, run, world, unclaimed } = await shop({
      subjects: { [SUBJECT]: tie('placed'), shipped: tie('shipped') },
    });
    world.register('shipped', record('Shipped', 'parcel_id'));
    for (const name of ['billing', 'mailer']) await queue(name, [['orders', 'placed']]);
    await sync();
    const { claims } = await run(claimGroups, { groups: ['mailer'], service: 'mailer' });
    expect(claims[0].subjects).toEqual([{ subject: SUBJECT, uses: null }]);
    const manifest = { service: 'billing', reads: [{ topic: 'orders', queue: 'billing', schema: avro(V2) }] };
    await run(recordDeployment, { version: '1', manifest });
    expect(await unclaimed()).toEqual([]);
    expect((await loadReadership(world.db, world.environment, 'shipped', world.context.now())).readers).toEqual([]);
  });

  test("a connection's name shows its service and version", async () => {
    const clientIdPattern = '^(?<service>.+)@(?<version>.+)$';
    const { queue, open, sync, run } = await shop({}, { clientIdPattern });
    await queue('billing', [['orders', '#']]);
    await (await open('billing@4.1')).consume('billing', () => undefined);
    await eventually(async () => {
      await sync();
      expect((await run(listGroups)).rows).toMatchObject([
        { name: 'billing', state: 'active', standing: 'unclaimed', seen: [{ service: 'billing', version: '4.1' }] },
      ]);
    });
  });
});

describe('a backlog', () => {
  test('may hold each version that was current since the queue was last seen empty', async () => {
    const { queue, channel, publish, sync, canDeploy, run, world, v1, v2 } = await shop();
    await queue('billing', [['orders', '#']]);
    await publish('orders', 'placed', [v1]);
    await sync();
    const answer = await canDeploy('billing');
    expect(answer).toMatchObject({ verdict: 'unknown', reasons: [{ group: 'billing', writerVersion: 1 }] });
    expect(answer.reasons[0].message).toMatch(/billing holds 1 message .* never been seen empty.* drained/);
    expect(gist(await canDeploy('billing', V2))).toBe('safe');
    expect(gist(await canDeploy('not-declared-yet'))).toBe('safe');
    expect(gist(await run(canIDelete, { subject: SUBJECT, version: 1 }))).toBe('unknown: messages-queued');

    // It may be delivered again until it is acknowledged.
    const taken = await channel.get('billing');
    await sync();
    expect((await canDeploy('billing')).verdict).toBe('unknown');
    channel.ack(taken);
    await channel.checkQueue('billing');
    await sync();
    expect(gist(await canDeploy('billing'))).toBe('safe');

    await publish('orders', 'placed', [v2]);
    await sync();
    expect(gist(await canDeploy('billing'))).toBe('safe');
    const note = { name: 'note', type: ['null', 'string'] };
    world.register(SUBJECT, order(...V2.fields, { ...note, default: null }));
    await sync();
    expect((await canDeploy('billing', order(orderId, note))).reasons).toMatchObject([{ writerVersion: 2 }]);
  });

  test('may hold what a producer wrote that has since been undeployed', async () => {
    const { queue, channel, publish, sync, canDeploy, run, world, v1 } = await shop();
    await queue('billing', [['orders', '#']]);
    await sync();
    const manifest = { service: 'checkout', writes: [{ subject: SUBJECT, schema: avro(V1) }] };
    await run(recordDeployment, { version: '1', manifest });
    await publish('orders', 'placed', [v1]);
    world.advance(1000);
    await run(recordUndeployment, { service: 'checkout' });
    await sync();
    expect(gist(await canDeploy('billing'))).toBe('unknown: may-not-read');
    await channel.purgeQueue('billing');
    await sync();
    expect(gist(await canDeploy('billing'))).toBe('safe');
  });

  test("is not missed while a quorum queue's count lags", async () => {
    const { queue, publish, sync, canDeploy, v1 } = await shop({ countLagSeconds: 7 });
    await queue('billing', [['orders', 'placed']], QUORUM);
    await queue('idle', [['orders', 'never']], QUORUM);
    await publish('orders', 'placed', [v1]);
    await sync();
    expect(gist(await canDeploy('billing'))).toBe('unknown: may-not-read');
    expect(gist(await canDeploy('idle'))).toBe('safe');
  });

  test('of dead letters counts for the readers that it can return to, and keeps its age when it does', async () => {
    const { queue, channel, publish, put, path, sync, canDeploy, blockers, unclaimed, run, world, v1 } = await shop();
    await channel.assertExchange('failed', 'direct');
    const to = (exchange, key) => ({ 'x-dead-letter-exchange': exchange, 'x-dead-letter-routing-key': key });
    await queue('billing', [['orders', 'a']], to('failed', 'retry'));
    await queue('retry', [['failed', 'retry']], to('', 'billing'));
    await queue('mailer', [['orders', 'b']]);
    await queue('parked', [['failed', 'b']]);
    await queue('search', [['orders', 'c']]);
    await put(`policies/${path}/mailer`, { pattern: '^mailer$', definition: { 'dead-letter-exchange': 'failed' } });
    const reject = async (from, to, messageCount) => {
      channel.reject(await channel.get(from), false);
      await eventually(async () => expect(await channel.checkQueue(to)).toMatchObject({ messageCount }));
    };
    await publish('orders', 'a', [v1]);
    await publish('orders', 'b', [v1, v1]);
    await reject('billing', 'retry', 1);
    await reject('mailer', 'parked', 1);
    await sync();
    await reject('mailer', 'parked', 2);
    await sync();

    expect(await unclaimed()).toEqual(['billing', 'mailer', 'search']);
    expect((await canDeploy('billing')).reasons[0].message).toMatch(/retry, whose messages can come to billing/);
    expect(await canDeploy('mailer')).toMatchObject({ verdict: 'safe', warnings: [{ code: 'parked-dead-letters' }] });
    expect(await canDeploy('search')).toMatchObject({ verdict: 'safe', warnings: [] });
    expect((await run(listQueues, { topic: 'orders' })).rows).toMatchObject([
      { name: 'billing', deadLetters: { exchange: 'failed', queues: [{ name: 'retry', depth: 1, returns: true }] } },
      { name: 'mailer', deadLetters: { queues: [{ name: 'parked', depth: 2, returns: false, watch: { growth: 1 } }] } },
      { name: 'search', deadLetters: { state: 'none' } },
    ]);
    expect(await world.db.auditEntry.count({ where: { action: 'dead-letters.grew' } })).toBe(1);

    await run(claimGroups, { groups: ['parked'], service: 'repair', subject: SUBJECT, uses: ['total_cents'] });
    expect((await blockers()).reasons[0]).toMatchObject({ verdict: 'blocked', service: 'repair', group: 'parked' });

    await reject('retry', 'billing', 1);
    await sync();
    expect(gist(await canDeploy('billing'))).toBe('unknown: may-not-read');
    await channel.purgeQueue('billing');
    await sync();
    expect(gist(await canDeploy('billing'))).toBe('safe');
  });
});

describe('a stream', () => {
  const spansOf = async (run, topic = 'history') => {
    const { complete, spans } = await run(getRetained, { topic });
    return [complete, ...spans.map((each) => `v${each.version} ${each.firstOffset}-${each.lastOffset} ${each.count}`)];
  };

  test('has a census that follows it, with ids from the prefix or a header', async () => {
    const { queue, channel, publish, permit, sync, run, canDeploy, v1, v2 } = await shop({ schemaIdHeader: 'schema' });
    await permit('^(history|quiet)$');
    await queue('history', [['orders', '#']], { ...STREAM, 'x-max-age': '7D' });
    await queue('quiet', [], STREAM);
    await publish('orders', 'placed', [...Array(5000).fill(v1), v2]);
    expect(await sync()).toBeNull();
    expect(await spansOf(run)).toEqual([true, 'v1 0-4999 5000', 'v2 5000-5000 1']);
    expect(await spansOf(run, 'quiet')).toEqual([true]);
    expect((await run(getTopic, { topic: 'history' })).retention).toBe('7 days');
    expect(gist(await canDeploy('history'))).toBe('blocked: needs-field');
    expect(gist(await canDeploy('history', strict, { topic: 'orders' }))).toBe('blocked: needs-field');
    expect(gist(await canDeploy('not-declared-yet'))).toBe('safe');

    await channel.deleteQueue('quiet');
    for (const schema of [2, '2', Buffer.from([0, 0, 0, 2])]) {
      await publish('orders', 'placed', [Buffer.from('bare')], { headers: { schema } });
    }
    await sync();
    expect(await spansOf(run)).toEqual([true, 'v1 0-4999 5000', 'v2 5000-5003 4']);

    // Bytes that are not UTF-8 can't be recovered, and must not pass for another id.
    await publish('orders', 'placed', [Buffer.from('bare')], { headers: { schema: Buffer.from(framed(200)) } });
    await sync();
    expect(gist(await canDeploy('history', V2))).toBe('unknown: unresolved-records');

    await channel.deleteQueue('history');
    await queue('history', [['orders', '#']], STREAM);
    await publish('orders', 'placed', Array(6000).fill(v2));
    await sync();
    expect(await spansOf(run)).toEqual([true, 'v2 0-5999 6000']);
  });

  test('is read from where its consumer has stored an offset', async () => {
    const { queue, publish, permit, settings, sync, run, canDeploy, unclaimed, v1, v2 } = await shop();
    await permit('^history$');
    await queue('history', [['orders', '#']], STREAM);
    await publish('orders', 'placed', [v1, v1, v2], { timestamp: 1_700_000_000 });
    await storeOffset(rig.streamPort, settings.vhost, 'history', 'behind', 0);
    await storeOffset(rig.streamPort, settings.vhost, 'history', 'past', 1);
    await publish('orders', 'placed', [v2]);
    await storeOffset(rig.streamPort, settings.vhost, 'history', 'past', 1);
    await sync();
    const asGroup = (group) => canDeploy(group, strict, { queue: undefined, topic: 'history', group });
    expect(await unclaimed()).toEqual(['behind', 'history', 'past']);
    expect(await spansOf(run)).toEqual([true, 'v1 0-1 2', expect.stringMatching(/^v2 2-\d 2$/)]);
    expect((await asGroup('behind')).reasons).toMatchObject([{ positions: [{ topic: 'history', offset: '1' }] }]);
    expect(gist(await asGroup('past'))).toBe('safe');
  });

  test('whose messages have no schema id may hold any version', async () => {
    const { queue, publish, permit, sync, canDeploy } = await shop();
    await permit('^history$');
    await queue('history', [['orders', '#']], STREAM);
    await publish('orders', 'placed', [Buffer.from('{"order_id":"a"}')]);
    await sync();
    expect((await canDeploy('history')).reasons).toMatchObject([
      { verdict: 'unknown', message: expect.stringContaining('no schema id') },
    ]);
    expect(gist(await canDeploy('history', V2))).toBe('safe');
  });

  test('that the user may not read is unknown, with the cause', async () => {
    const { queue, publish, sync, canDeploy, v1 } = await shop();
    await queue('history', [['orders', '#']], STREAM);
    await publish('orders', 'placed', [v1]);
    await sync();
    const { verdict, reasons } = await canDeploy('history');
    expect(verdict).toBe('unknown');
    expect(reasons[0].message).toContain('lacks the read permission on the stream history');
  });
});

test("a full sync leaves every queue's depth, order and redelivered flags as they were", async () => {
  const { queue, channel, publish, permit, sync, run } = await shop({ countLagSeconds: 1 });
  // Nothing but our own restraint protects the queues.
  await permit('.*');
  const queues = { classic: {}, quorum: QUORUM };
  for (const [name, settings] of Object.entries({ ...queues, stream: STREAM })) {
    await queue(name, [['orders', '#']], settings);
  }
  await publish(
    'orders',
    'placed',
    [...'abcde'].map((letter) => Buffer.from(letter)),
  );
  for (const name of Object.keys(queues)) channel.nack(await channel.get(name));
  await sleep(200);

  for (let round = 0; round < 2; round++) expect(await sync()).toBeNull();
  expect((await run(getTopic, { topic: 'stream' })).records).toBe(5);

  for (const name of Object.keys(queues)) {
    const left = [];
    for (let message; (message = await channel.get(name, { noAck: true }));) {
      left.push(`${message.content}${message.fields.redelivered ? ' again' : ''}`);
    }
    expect(left).toEqual(['a again', 'b', 'c', 'd', 'e']);
  }
});

test('every page of the listing is read', async () => {
  const { sync, world, path } = await shop();
  const queues = Array.from({ length: 510 }, (_, n) => ({ name: `q${n}`, durable: true, arguments: {} }));
  const bindings = queues.map(({ name }) => ({
    source: 'orders',
    destination: name,
    destination_type: 'queue',
    routing_key: '#',
    arguments: {},
  }));
  await administer(rig, 'POST', `definitions/${path}`, { queues, bindings });
  await sync();
  expect(await world.db.queue.count({ where: { depth: 0 } })).toBe(510);
});

test.each([
  ['is unreachable', async () => ({ url: `http://127.0.0.1:${await freePort()}` }), /Can't reach .*ECONNREFUSED/],
  ['refuses the password', () => ({ password: 'wrong' }), /password is wrong/],
  ['lacks the virtual host', () => ({ vhost: 'nowhere' }), /no virtual host "nowhere"/],
  ['refuses the virtual host', () => ({ vhost: '/' }), /refused .* the virtual host "\/"/],
  [
    "hides other users' consumers",
    ({ put, settings }) => put(`users/${settings.username}`, { password: settings.password, tags: 'management' }),
    /see all queues .* monitoring tag/,
  ],
  [
    'lacks the exchange',
    () => ({ subjects: { [SUBJECT]: [{ exchange: 'order', routingKey: ['#'] }] } }),
    /no exchange "order".*orders/,
  ],
])('a server that %s gives unknown at once, with the cause', async (_, change, cause) => {
  const place = await shop();
  const { queue, sync, deploy, blockers, canDeploy, world } = place;
  await queue('billing', [['orders', '#']]);
  await sync();
  await deploy('billing', order(orderId));
  expect(gist(await blockers())).toBe('safe');

  Object.assign(world.environment.rabbitmq[0], await change(place));
  await sync();
  for (const { verdict, reasons } of [await blockers(), await canDeploy('billing')]) {
    expect(verdict).toBe('unknown');
    expect(reasons[0].message).toMatch(cause);
    expect(reasons[0].message).not.toContain(place.settings.password);
  }
});
