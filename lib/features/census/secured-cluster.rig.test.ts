import { once } from 'node:events';
import { createServer } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import kafkajs from 'kafkajs';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { framed } from '@/lib/adapters/log/snapshot/write-snapshot';
import { type KafkaRig, startKafka } from '@/scripts/rig/kafka';
import { storedCensus } from '@/test/census';
import { connectKafka, eventually, type TestKafka } from '@/test/kafka';
import { createWorld } from '@/test/world';

const { AclOperationTypes: Operation, AclResourceTypes: Resource, AclPermissionTypes: Permission } = kafkajs;
const TOPICS = ['orders', 'unreadable', 'hidden'];

let rig: KafkaRig;
let kafka: TestKafka;

const rule = (user, resourceType, resourceName, operations, permissionType = Permission.ALLOW) =>
  operations.map((operation) => ({
    principal: `User:${user}`,
    host: '*',
    resourcePatternType: kafkajs.ResourcePatternTypes.LITERAL,
    ...{ resourceType, resourceName, operation, permissionType },
  }));

beforeAll(async () => {
  const properties = { 'auto.create.topics.enable': 'true', 'connections.max.reauth.ms': '60000' };
  rig = await startKafka({ secured: true, properties });
  kafka = await connectKafka(rig.brokers);
  for (const topic of TOPICS) {
    await kafka.createTopic(topic);
    const messages = Array.from({ length: 400 }, () => ({ value: framed(1, 'x'.repeat(1000)) }));
    for (let batch = 0; batch < 5; batch++) await kafka.produce(topic, messages);
    await kafka.commit('billing', topic, { 0: 7 });
  }
  await kafka.commit('secret', 'orders', { 0: 1 });
  const acl = [
    ...['reader', 'CN=rig'].flatMap((user) => [
      ...rule(user, Resource.TOPIC, '*', [Operation.READ, Operation.DESCRIBE, Operation.DESCRIBE_CONFIGS]),
      ...rule(user, Resource.GROUP, '*', [Operation.DESCRIBE]),
      ...rule(user, Resource.CLUSTER, 'kafka-cluster', [Operation.DESCRIBE]),
    ]),
    ...rule('stranger', Resource.TOPIC, 'orders', [Operation.READ]),
    ...rule('stranger', Resource.TOPIC, 'unreadable', [Operation.DESCRIBE, Operation.DESCRIBE_CONFIGS]),
    ...rule('stranger', Resource.GROUP, 'billing', [Operation.DESCRIBE]),
  ];
  await kafka.admin.createAcls({ acl });
  await sleep(300);
});

afterAll(async () => {
  await kafka.disconnect();
  await rig.stop();
});

async function syncWith(settings) {
  const world = await createWorld({ kafka: [settings] });
  for (const topic of [...TOPICS, 'absent']) world.register(`${topic}-value`, '"string"');
  const sync = async () => {
    await world.sync();
    return world.db.sourceStatus.findFirstOrThrow({ where: { source: 'kafka' } });
  };
  return { db: world.db, sync, status: await sync() };
}

const withSasl = (sasl) => ({ brokers: rig.secure.saslBrokers, ssl: { ca: rig.secure.certificate }, sasl });
const password = (mechanism, username = 'reader', password = 'secret') => withSasl({ mechanism, username, password });

async function expectWholeCensus({ db, status }) {
  expect(status).toMatchObject({ error: null, listsAllGroups: true });
  expect(await storedCensus(db, 'orders')).toMatchObject({ unread: [], tallies: { '0 value id 1': { count: 2000 } } });
  expect(await db.groupPosition.count()).toBe(4);
}

test.each(['plain', 'scram-sha-256', 'SCRAM-SHA-512'])('%s over TLS, with the least ACLs', async (mechanism) => {
  await expectWholeCensus(await syncWith(password(mechanism)));
});

test('a client certificate', async () => {
  const { tlsBrokers: brokers, certificate, key } = rig.secure;
  await expectWholeCensus(await syncWith({ brokers, ssl: { ca: certificate, cert: certificate, key } }));
});

test('OAUTHBEARER, with a token that expires in the middle of a scan', async () => {
  let issued = 0;
  const server = createServer((request, response) => {
    if (request.headers.authorization !== `Basic ${btoa('census:secret')}`) return void response.writeHead(401).end();
    const now = Date.now() / 1000;
    const parts = [{ alg: 'none' }, { sub: 'reader', iat: now - 1, exp: now + 4 }];
    const token = `${parts.map((part) => Buffer.from(JSON.stringify(part)).toString('base64url')).join('.')}.`;
    issued++;
    response.end(JSON.stringify({ access_token: token, expires_in: 4 }));
  }).listen(0, '127.0.0.1');
  onTestFinished(() => void server.close());
  await once(server, 'listening');
  const client = {
    mechanism: 'oauthbearer',
    tokenUrl: `http://127.0.0.1:${server.address().port}`,
    clientId: 'census',
  };

  const slowly = { ...withSasl({ ...client, clientSecret: 'secret' }), maxBytesPerSecond: 1_200_000 };
  await expectWholeCensus(await syncWith(slowly));
  expect(issued).toBeGreaterThan(1);
  const { status } = await syncWith(withSasl({ ...client, clientSecret: 'wrong' }));
  expect(status.error).toContain('gave no OAuth token: it answered 401');
});

test.each([
  {
    when: 'a wrong password',
    settings: () => password('plain', 'reader', 'wrong'),
    says: /Invalid username or password/,
  },
  {
    when: 'an unknown authority',
    settings: () => ({ ...password('plain'), ssl: true }),
    says: /self-signed certificate/,
  },
  { when: 'no TLS', settings: () => ({ ...password('plain'), ssl: false }), says: /ssl setting/ },
  { when: 'TLS on a plain port', settings: () => ({ brokers: rig.brokers, ssl: true }), says: /ssl and sasl settings/ },
  { when: 'no SASL', settings: () => withSasl(undefined), says: /sasl settings/ },
  { when: 'a missing file', settings: () => ({ brokers: rig.brokers, ssl: { ca: 'gone.pem' } }), says: /gone\.pem/ },
])('$when is named as the cause', async ({ settings, says }) => {
  const { status } = await syncWith(settings());
  expect(status).toMatchObject({ evidenceAt: null, error: expect.stringMatching(says) });
});

test('a full sync commits, joins and creates nothing, even with every right', async () => {
  const stateOfCluster = async () => ({
    topics: (await kafka.admin.listTopics()).sort(),
    groups: (await kafka.admin.listGroups()).groups,
    // Every commit and every join is a record here.
    groupStore: await kafka.admin.fetchTopicOffsets('__consumer_offsets'),
  });
  const before = await stateOfCluster();
  await expectWholeCensus(await syncWith({ brokers: rig.brokers }));
  await sleep(300);
  expect(await stateOfCluster()).toEqual(before);
});

test('what ACLs hide is shown as hidden, and the rest is read', async () => {
  const { db, status, sync } = await syncWith(password('plain', 'stranger'));
  expect(status).toMatchObject({ error: null, listsAllGroups: false });
  expect(await storedCensus(db, 'orders')).toMatchObject({ problem: null, config: '{}', unread: [] });
  expect(await storedCensus(db, 'unreadable')).toMatchObject({
    problem: expect.stringContaining('Grant Read'),
    unread: [{ from: 0n, to: 2000n }],
  });
  expect(await db.topic.findFirst({ where: { name: 'hidden' }, include: { subjects: true } })).toMatchObject({
    problem: expect.stringContaining('Grant Describe'),
    subjects: [{ subject: 'hidden-value' }],
  });
  expect(await db.group.findMany()).toMatchObject([{ name: 'billing', problem: null }]);

  await kafka.admin.createAcls({ acl: rule('stranger', Resource.CLUSTER, 'kafka-cluster', [Operation.DESCRIBE]) });
  await eventually(async () => (await sync(), (await db.group.count()) === 2));
  expect(await sync()).toMatchObject({ error: null, listsAllGroups: false });
  expect(await db.group.findMany({ orderBy: { name: 'asc' } })).toMatchObject([
    { name: 'billing', state: 'empty', problem: null },
    { name: 'secret', state: 'undescribed', problem: expect.stringContaining('Grant Describe') },
  ]);

  await kafka.admin.createAcls({ acl: rule('stranger', Resource.GROUP, 'secret', [Operation.DESCRIBE]) });
  await eventually(async () => (await sync()).listsAllGroups);
});
