import { expect, test } from 'vitest';
import { inviteFirstAdmin } from '@/lib/features/access/invitations';
import { apiOf, PASSWORD } from '@/test/api';
import { createWorld } from '@/test/world';

const SYNC = '/api/environments/test/sync';

test("a write with a session needs our own origin, and a token's doesn't", async () => {
  const { send, signUp, token } = await apiOf(await createWorld());
  const { cookie, origin } = await signUp('member', 'member');
  expect((await send({ cookie, origin }, 'POST', SYNC)).status).toBe(200);
  expect((await send({ cookie }, 'POST', SYNC)).status).toBe(403);
  expect((await send({ cookie, origin: 'http://elsewhere.test' }, 'POST', SYNC)).status).toBe(403);
  expect((await send({ cookie, origin: 'null' }, 'POST', SYNC)).status).toBe(403);
  expect((await send(await token('check'), 'POST', SYNC)).status).toBe(200);
  // A made-up token skips the check of the origin, so it must not fall back on the cookie.
  expect((await send({ cookie, authorization: 'Bearer made-up' }, 'POST', SYNC)).status).toBe(401);
});

test('the first admin comes from a link that works once', async () => {
  const world = await createWorld();
  const { send } = await apiOf(world);
  const tokenOf = (url?: string) => new URL(url!).searchParams.get('token');
  const [token, fromEarlierStart] = [
    tokenOf(await inviteFirstAdmin(world.context)),
    tokenOf(await inviteFirstAdmin(world.context)),
  ];
  const accept = (token: string | null, email: string) =>
    send({}, 'POST', '/api/invitation/accept', { token, email, password: PASSWORD });

  expect((await accept('guessed', 'a@example.com')).status).toBe(404);
  const both = await Promise.all([accept(token, 'A@example.com'), accept(token, 'b@example.com')]);
  expect(both.map(({ status }) => status).sort()).toEqual([200, 404]);
  expect((await accept(fromEarlierStart, 'c@example.com')).status).toBe(404);
  expect(await world.db.user.findMany({ select: { role: true } })).toEqual([{ role: 'admin' }]);
  expect(await inviteFirstAdmin(world.context)).toBeUndefined();
});

test('nobody can sign up', async () => {
  const { send } = await apiOf(await createWorld());
  const body = { name: 'x', email: 'x@example.com', password: PASSWORD };
  expect((await send({}, 'POST', '/api/auth/sign-up/email', body)).status).toBe(404);
});

test('failed sign-ins are limited for that address alone', async () => {
  const { send, signUp } = await apiOf(await createWorld());
  await Promise.all([signUp('a', 'viewer'), signUp('b', 'viewer')]);
  const signIn = async (email: string, password: string) =>
    (await send({}, 'POST', '/api/auth/sign-in/email', { email, password })).status;
  const guesses = await Promise.all(Array.from({ length: 12 }, () => signIn('a@example.com', 'wrong guess')));
  expect(guesses.sort()).toEqual([...Array(10).fill(401), 429, 429]);
  expect(await signIn('A@example.com', PASSWORD)).toBe(429);
  expect(await signIn('b@example.com', PASSWORD)).toBe(200);
});

test("a person's token follows their role, expires, and ends with them", async () => {
  const world = await createWorld();
  const { send, signUp } = await apiOf(world);
  const [admin, member] = [await signUp('admin', 'admin'), await signUp('member', 'member')];
  const make = async (body: object) => {
    const { token } = await (
      await send(member, 'POST', '/api/tokens', { name: 'ci', scopes: ['check'], ...body })
    ).json();
    return { authorization: `Bearer ${token}` };
  };
  const [lasting, brief] = [await make({}), await make({ expiresInDays: 1 })];
  expect((await send(member, 'POST', '/api/tokens', { name: 'x', scopes: ['admin'] })).status).toBe(403);
  expect(JSON.stringify(await world.db.apiToken.findMany())).not.toContain(lasting.authorization.slice(7));

  expect((await send(brief, 'POST', SYNC)).status).toBe(200);
  world.advance(25 * 3600 * 1000);
  expect((await send(brief, 'POST', SYNC)).status).toBe(401);
  await send(admin, 'PUT', '/api/people/member@example.com', { role: 'viewer', teams: [] });
  expect((await send(lasting, 'POST', SYNC)).status).toBe(403);
  await send(admin, 'DELETE', '/api/people/member@example.com');
  expect((await send(lasting, 'GET', SYNC)).status).toBe(401);
  expect((await send(member, 'GET', SYNC)).status).toBe(401);
  expect((await send(admin, 'DELETE', '/api/people/admin@example.com')).status).toBe(409);
});

test.each([
  { when: 'a body that is not JSON', path: SYNC, body: '{', status: 400, says: 'not JSON' },
  { when: 'a list for a body', path: SYNC, body: '[]', status: 400, says: 'JSON object' },
  {
    when: 'a misspelt environment',
    path: '/api/environments/tset/sync',
    body: '{}',
    status: 404,
    says: 'Did you mean "test"',
  },
  { when: 'a NUL in a name', path: '/api/environments/a%00/sync', body: '{}', status: 400, says: 'NUL' },
  { when: 'a huge body', path: SYNC, body: ' '.repeat(33 * 1024 ** 2), status: 413, says: '32 MB' },
])('$when gets a message that names the cause', async ({ path, body, status, says }) => {
  const { send, token } = await apiOf(await createWorld());
  const response = await send(await token('admin'), 'POST', path, body);
  expect([response.status, (await response.json()).error.message]).toEqual([status, expect.stringContaining(says)]);
});
