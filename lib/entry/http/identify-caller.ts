import { auth as basicCredentials } from 'hono/utils/basic-auth';
import { SESSION_COOKIE, type Sessions } from '@/lib/adapters/auth/sessions';
import { NOBODY, type Actor } from '@/lib/domain/access/permissions';
import { Failure } from '@/lib/domain/failure';
import { identifyPerson, identifyToken } from '@/lib/features/access/identify';
import type { Context } from '@/lib/features/context';

function bearerToken(request: Request): string | undefined {
  return /^Bearer +(\S+) *$/i.exec(request.headers.get('authorization') ?? '')?.[1];
}

/** Registry clients send a token as the bearer, or as the basic password. */
export async function identifyRegistryClient(context: Context, request: Request): Promise<Actor> {
  const secret = bearerToken(request) ?? basicCredentials(request)?.password;
  return secret === undefined ? NOBODY : identifyToken(context.db, secret, context.now());
}

export async function identifyCaller(context: Context, sessions: Sessions, request: Request): Promise<Actor> {
  const secret = bearerToken(request);
  if (secret !== undefined) return identifyToken(context.db, secret, context.now());
  const userId = hasSession(request) ? await sessions.userIdOf(request.headers) : undefined;
  return userId === undefined ? NOBODY : identifyPerson(context.db, userId);
}

function hasSession(request: Request): boolean {
  return request.headers.get('cookie')?.includes(SESSION_COOKIE) ?? false;
}

/** A browser sends the session cookie with any site's request, but names that site in `Origin`. */
export function refuseCrossSiteWrite({ publicUrl }: Context, request: Request): void {
  if (request.method === 'GET' || request.method === 'HEAD' || bearerToken(request) !== undefined) return;
  const origin = request.headers.get('origin');
  const ours = [new URL(request.url).origin, new URL(publicUrl).origin];
  if (origin === null ? !hasSession(request) : ours.includes(origin)) return;
  throw new Failure(
    'forbidden',
    `A write from a browser needs the header "Origin: ${ours[1]}". Behind a proxy, set publicUrl in the configuration.`,
  );
}
