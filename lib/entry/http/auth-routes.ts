import type { HttpBindings } from '@hono/node-server';
import { Hono } from 'hono';
import { LRUCache } from 'lru-cache';
import { z } from 'zod';
import { OIDC_PROVIDER, type Sessions } from '@/lib/adapters/auth/sessions';
import { Failure } from '@/lib/domain/failure';
import { email } from '@/lib/features/inputs';

const MOST_ATTEMPTS = 10;
const ATTEMPT_MEMORY_MINUTES = 5;

/** Only these of better-auth's routes are open: nobody signs up, or edits their own account. */
export function authRoutes(sessions: Sessions): Hono<{ Bindings: Partial<HttpBindings> }> {
  const attempts = new LRUCache<string, number>({ max: 100_000, ttl: ATTEMPT_MEMORY_MINUTES * 60_000 });
  return new Hono<{ Bindings: Partial<HttpBindings> }>()
    .post('/sign-in/email', async (c) => {
      const body: unknown = await c.req.raw
        .clone()
        .json()
        .catch(() => null);
      const given = z.object({ email }).safeParse(body);
      if (!given.success) throw new Failure('bad-input', 'Send { "email", "password" } as JSON.');
      // By address too, so that a stranger can't lock a person out. Counted first, so that parallel guesses count.
      const key = `${given.data.email} ${c.env?.incoming?.socket.remoteAddress}`;
      const count = (attempts.get(key) ?? 0) + 1;
      if (count > MOST_ATTEMPTS) {
        throw new Failure('rate-limited', `Too many failed sign-ins. Try again in ${ATTEMPT_MEMORY_MINUTES} minutes.`);
      }
      attempts.set(key, count);
      const response = await sessions.handle(c.req.raw);
      if (response.ok) attempts.delete(key);
      if (response.status === 401) throw new Failure('unauthenticated', 'The e-mail address or the password is wrong.');
      return response;
    })
    .post('/sign-in/social', async ({ req }) => {
      // Nothing else of the body is passed on: better-auth would also take scopes, or an ID token in place of a sign-in.
      const { callbackURL } = z
        .object({ callbackURL: z.string().regex(/^\/(?![/\\])\S*$/) })
        .catch({ callbackURL: '/' })
        .parse(await req.json().catch(() => null));
      const body = JSON.stringify({ provider: OIDC_PROVIDER, callbackURL });
      return sessions.handle(new Request(req.url, { method: 'POST', headers: req.raw.headers, body }));
    })
    .get(`/callback/${OIDC_PROVIDER}`, async (c) => {
      const response = await sessions.handle(c.req.raw);
      return response.status >= 400 ? c.redirect('/sign-in?error=not_admitted') : response;
    })
    .post('/sign-out', (c) => sessions.handle(c.req.raw));
}
