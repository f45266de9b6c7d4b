import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import Provider from 'oidc-provider';
import { expect, onTestFinished, test } from 'vitest';
import { apiOf } from '@/test/api';
import { createWorld } from '@/test/world';

type Claims = { email: string; email_verified?: boolean; groups: string[] };

/** A real provider on loopback, at which whoever `signIn` names signs in without a password. */
async function worldWithProvider() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close());
  const issuer = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  let person: Claims;
  const provider = new Provider(issuer, {
    clients: [
      {
        client_id: 'readership',
        client_secret: 'secret',
        redirect_uris: ['http://readership.test/api/auth/callback/oidc'],
        token_endpoint_auth_method: 'client_secret_post',
      },
    ],
    claims: { email: ['email', 'email_verified'], profile: ['groups'] },
    features: { devInteractions: { enabled: false } },
    findAccount: (_: unknown, sub: string) => ({ accountId: sub, claims: () => ({ sub, ...person }) }),
  });
  const answer = provider.callback();
  server.on('request', async (request, response) => {
    if (!request.url!.startsWith('/interaction')) return answer(request, response);
    const grant = new provider.Grant({ accountId: person.email, clientId: 'readership' });
    grant.addOIDCScope('openid email profile');
    await provider.interactionFinished(request, response, {
      login: { accountId: person.email },
      consent: { grantId: await grant.save() },
    });
  });

  const roles = { admin: ['platform-admins'], approver: ['leads-*'], viewer: ['staff'] };
  const oidc = { issuer, clientId: 'readership', clientSecret: 'secret', roles, teams: { payments: ['*-payments'] } };
  const world = await createWorld({}, { oidc });
  const { send, signUp } = await apiOf(world);

  /** Follows the redirects as a browser would, and gives where it ended and who it then is. */
  async function signIn(claims: Claims, callbackURL = '/test/reviews') {
    person = claims;
    const cookies = new Map<string, string>();
    const cookie = () => ({ cookie: [...cookies.values()].join('; ') });
    const keep = (response: Response) => {
      for (const [pair] of response.headers.getSetCookie().map((each) => each.split(';')))
        cookies.set(pair!.split('=')[0]!, pair!);
      return response;
    };
    let { url } = await keep(await send({}, 'POST', '/api/auth/sign-in/social', { callbackURL })).json();
    while (url?.startsWith(issuer))
      url = new URL(keep(await fetch(url, { headers: cookie(), redirect: 'manual' })).headers.get('location')!, issuer)
        .href;
    const landing =
      url && keep(await send(cookie(), 'GET', url.replace('http://readership.test', ''))).headers.get('location');
    const whoAmI = async () => (await (await send(cookie(), 'GET', '/api/session')).json()).actor;
    return { landing, whoAmI };
  }
  return { ...world, signIn, signUp };
}

test("a provider's groups give the role and teams, at every sign-in", async () => {
  const { signIn, db } = await worldWithProvider();
  const first = await signIn({ email: 'Lead@example.com', groups: ['staff', 'leads-payments'] });
  expect(first.landing).toBe('/test/reviews');
  expect(await first.whoAmI()).toMatchObject({ email: 'lead@example.com', role: 'approver', teams: ['payments'] });

  await signIn({ email: 'Lead@example.com', groups: ['staff'] });
  expect(await first.whoAmI()).toMatchObject({ role: 'viewer', teams: [] });

  const last = await signIn({ email: 'Lead@example.com', groups: ['alumni'] });
  expect([last.landing, await last.whoAmI(), await first.whoAmI()]).toEqual([
    expect.stringContaining('/sign-in?error='),
    undefined,
    undefined,
  ]);
  expect(await db.user.count()).toBe(0);
});

test("an address that the provider hasn't verified takes over no account", async () => {
  const { signIn, signUp } = await worldWithProvider();
  await signUp('local', 'admin');
  const unverified = await signIn({ email: 'local@example.com', email_verified: false, groups: ['platform-admins'] });
  expect(await unverified.whoAmI()).toBeUndefined();
  const verified = await signIn({ email: 'local@example.com', email_verified: true, groups: ['platform-admins'] });
  expect(await verified.whoAmI()).toMatchObject({ email: 'local@example.com', role: 'admin' });
});

test('a sign-in returns to no other site', async () => {
  const { signIn } = await worldWithProvider();
  const { landing } = await signIn({ email: 'a@example.com', groups: ['staff'] }, '//elsewhere.test/');
  expect(landing).toBe('/');
});
