import { expect, onTestFinished, test } from 'vitest';
import { framed } from '@/lib/adapters/log/snapshot/write-snapshot';
import { order, reviewWorld, SUBJECT } from '@/lib/features/reviews/reviews.fixture';
import { apiOf } from '@/test/api';
import { startRegistryDouble } from '@/test/registry-double';
import { PIPELINE } from '@/test/world';

const VERSIONS = `/subjects/${SUBJECT}/versions`;
const optional = (name: string, type = 'string') => ({ name, type: ['null', type], default: null });

async function guardWorld(policy = {}) {
  const double = await startRegistryDouble();
  onTestFinished(() => double.stop());
  double.add(SUBJECT, { schema: JSON.stringify(order('cents')) });
  const world = await reviewWorld({ registry: { url: double.url, maxRequestsPerSecond: 0 }, policy });
  const { send, token } = await apiOf(world);
  const pipeline = await token('registry');
  const ask = async (method: string, path: string, body?: unknown, headers: Record<string, string> = pipeline) => {
    const response = await send(headers, method, `/registry/test${path}`, body);
    return { status: response.status, body: await response.json() };
  };
  const post = (schema: object, path = VERSIONS) => ask('POST', path, { schema: JSON.stringify(schema) });
  return { ...world, double, ask, post, token, count: () => double.subjects.get(SUBJECT)!.length };
}

test('reads, 404s and registrations that exist pass through, for any token of ours and no other', async () => {
  const { ask, post, token, db } = await guardWorld();
  const reader = await token('read');
  const asPassword = { authorization: `Basic ${btoa(`any:${reader.authorization.slice(7)}`)}` };
  expect(await ask('GET', '/subjects', undefined, asPassword)).toEqual({ status: 200, body: [SUBJECT] });
  expect(await ask('GET', '/subjects/a%2Fb/versions')).toMatchObject({ status: 404, body: { error_code: 40401 } });
  expect(await ask('GET', '/subjects', undefined, {})).toMatchObject({ status: 401, body: { error_code: 40101 } });
  expect(await ask('POST', VERSIONS, { schema: '"int"' }, reader)).toMatchObject({ status: 403 });
  expect(await post(order('cents'))).toEqual({ status: 200, body: { id: 1 } });
  expect(await db.check.count()).toBe(0);
});

test('a change of meaning is refused with its review, and passes once that is signed', async () => {
  const { post, propose, decide, owner, reader, count, db, sync } = await guardWorld();
  const refused = await post(order('dollars'));
  expect(refused).toMatchObject({
    status: 409,
    body: { error_code: 409, message: expect.stringContaining('/test/reviews/1') },
  });
  expect(count()).toBe(1);

  const id = await propose(order('dollars'));
  await decide(owner, id);
  await decide(reader, id);
  expect(await post(order('dollars'))).toEqual({ status: 200, body: { id: 2 } });
  await sync();
  expect(await db.review.findMany()).toMatchObject([{ origin: 'guard', state: 'approved', version: 2 }]);
});

test('a new version is judged against the live registry, one at a time', async () => {
  const { post, double, count } = await guardWorld();
  const measured = (name: string, unit: string) => ({ ...optional(name, 'long'), doc: `In ${unit}.` });
  double.add(SUBJECT, { schema: JSON.stringify(order('cents', measured('fee', 'cents'))) });
  expect((await post(order('cents', measured('fee', 'dollars')))).status).toBe(409);

  const weight = (unit: string) => order('cents', measured('fee', 'cents'), measured('weight', unit));
  const answers = await Promise.all([post(weight('grams')), post(weight('kilograms'))]);
  expect([answers.map(({ status }) => status).sort(), count()]).toEqual([[200, 409], 3]);
});

test('a soft-deleted version that is brought back is judged anew', async () => {
  const { post, double } = await guardWorld();
  double.add(SUBJECT, { schema: JSON.stringify(order('dollars')) }).deleted = true;
  expect((await post(order('dollars'))).status).toBe(409);
});

test('no spelling of a route gets a schema past it', async () => {
  const { post, ask, token, double, count } = await guardWorld();
  double.configs.set('nickname', { alias: SUBJECT });
  const spellings = [
    `/${VERSIONS}/`,
    `${VERSIONS}?force=true`,
    `/contexts/:.:${VERSIONS}`,
    '/subjects/orders%2Dvalue/%76ersions',
    `/subjects/:.:${SUBJECT}/versions`,
    '/subjects/nickname/versions',
    `/subjects/${SUBJECT}%2Fversions`,
  ];
  for (const path of spellings) expect((await post(order('dollars'), path)).status, path).toBe(409);
  for (const path of [`${VERSIONS}/1/tags`, '/associations'])
    expect((await ask('POST', path, {}, await token('admin'))).status, path).toBe(409);
  expect(await ask('POST', VERSIONS, { schema: '{' })).toMatchObject({ status: 422, body: { error_code: 42201 } });
  expect(count()).toBe(1);
});

test("a proposal's references are read from the live registry", async () => {
  const { ask, double } = await guardWorld();
  for (const unit of ['cents', 'dollars'])
    double.add('money', { schema: JSON.stringify({ ...order(unit), name: 'Money' }) });
  const register = (version: number) =>
    ask('POST', '/subjects/refunds-value/versions', {
      schema: JSON.stringify({
        type: 'record',
        name: 'Refund',
        doc: `No. ${version}`,
        fields: [{ name: 'total', type: 'Money' }],
      }),
      references: [{ name: 'Money', subject: 'money', version }],
    });
  expect([(await register(1)).status, (await register(2)).status, (await register(3)).status]).toEqual([200, 409, 422]);
});

test('in report mode it passes, and approves nothing', async () => {
  const { post, db } = await guardWorld({ subjects: [{ pattern: 'orders-*', mode: 'report' }] });
  expect((await post(order('dollars'))).status).toBe(200);
  expect(await db.review.findMany()).toMatchObject([{ origin: 'unreviewed', state: 'open' }]);
});

test('break-glass gets that one schema past it, only from a token with that scope', async () => {
  const { post, check } = await guardWorld();
  await check(order('dollars'), { breakGlass: 'Outage' });
  expect((await post(order('dollars'))).status).toBe(409);
  await check(order('dollars'), { breakGlass: 'Outage' }, { ...PIPELINE, scopes: ['check', 'break-glass'] });
  expect((await post(order('dollars', optional('note')))).status).toBe(409);
  expect((await post(order('dollars'))).status).toBe(200);
});

test("a mode takes an admin's token, and is audited", async () => {
  const { ask, token, double, db } = await guardWorld();
  expect((await ask('PUT', `/config/${SUBJECT}`, { compatibility: 'NONE' })).status).toBe(403);
  expect((await ask('PUT', `/config/${SUBJECT}`, { compatibility: 'BACKWARD' })).status).toBe(200);
  expect(double.configs.has(SUBJECT)).toBe(false);
  expect((await ask('PUT', `/config/${SUBJECT}`, { compatibility: 'NONE' }, await token('admin'))).status).toBe(200);
  expect(double.configs.get(SUBJECT)).toEqual({ compatibilityLevel: 'NONE' });
  expect(await db.auditEntry.findMany({ where: { action: 'guard.setting-changed' } })).toMatchObject([
    { subject: SUBJECT },
  ]);
});

test('a version can be deleted only once its records are gone', async () => {
  const { ask, post, writeLog, sync } = await guardWorld();
  const { id } = (await post(order('cents', optional('note')))).body;
  for (const path of [`${VERSIONS}/1`, `${VERSIONS}/01?permanent=true`, `/subjects/${SUBJECT}`]) {
    expect((await ask('DELETE', path)).status, path).toBe(409);
  }
  await writeLog({
    topics: { orders: { partitions: [[{ value: framed(id), offset: 1 }]], logStart: { 0: 1 } } },
    groups: {},
  });
  await sync();
  expect((await ask('DELETE', `${VERSIONS}/latest`)).status).toBe(409);
  expect(await ask('DELETE', `${VERSIONS}/1`)).toEqual({ status: 200, body: 1 });
});
