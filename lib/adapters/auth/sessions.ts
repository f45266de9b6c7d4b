import { betterAuth } from 'better-auth';
import { prismaAdapter } from 'better-auth/adapters/prisma';
import type { Logger } from 'pino';
import type { Database, StoreLocation } from '@/lib/adapters/db/db';
import { newSecret } from './secrets';

/** Credentials and sessions, and nothing else: roles, teams and API tokens are ours. */
export interface Sessions {
  /** Answers a request under /api/auth. */
  handle(request: Request): Promise<Response>;
  userIdOf(headers: Headers): Promise<string | undefined>;
}

interface Options {
  db: Database;
  store: StoreLocation['kind'];
  publicUrl: string;
  log: Logger;
}

export const SESSION_COOKIE = 'readership.session_token';

export async function openSessions({ db, store, publicUrl, log }: Options): Promise<Sessions> {
  const name = 'session-secret';
  // The update changes nothing. It makes this one statement, so that replicas starting together agree.
  const secret = await db.setting.upsert({ where: { name }, create: { name, value: newSecret() }, update: { name } });
  const auth = betterAuth({
    baseURL: publicUrl,
    secret: secret.value,
    database: prismaAdapter(db, { provider: store }),
    emailAndPassword: { enabled: true, disableSignUp: true, minPasswordLength: 8 },
    telemetry: { enabled: false },
    // The server checks the origin of every write, and limits failed sign-ins, before a request comes here.
    rateLimit: { enabled: false },
    trustedOrigins: (request) => [request?.headers.get('origin')],
    advanced: { cookiePrefix: 'readership', disableCSRFCheck: true, useSecureCookies: publicUrl.startsWith('https:') },
    logger: { level: 'error', log: (_level, message) => log.warn(message) },
  });
  return {
    handle: (request) => auth.handler(request),
    userIdOf: async (headers) => (await auth.api.getSession({ headers }))?.user.id,
  };
}
