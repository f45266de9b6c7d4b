import { betterAuth } from 'better-auth';
import { prismaAdapter } from 'better-auth/adapters/prisma';
import { APIError } from 'better-auth/api';
import { genericOAuth, type GenericOAuthConfig } from 'better-auth/plugins/generic-oauth';
import type { Logger } from 'pino';
import type { Database, StoreLocation } from '@/lib/adapters/db/db';
import type { OidcConfig } from './oidc-config';
import { newSecret } from './secrets';

/** Credentials and sessions, and nothing else: roles, teams and API tokens are ours. */
export interface Sessions {
  /** Answers a request under /api/auth. */
  handle(request: Request): Promise<Response>;
  userIdOf(headers: Headers): Promise<string | undefined>;
}

export interface ProviderIdentity {
  email: string;
  groups: string[];
}

interface Options {
  db: Database;
  store: StoreLocation['kind'];
  publicUrl: string;
  log: Logger;
  /** `admit` hears of each sign-in at the provider, and says whether it may become a session. */
  singleSignOn?: { oidc: OidcConfig; admit: (identity: ProviderIdentity) => Promise<boolean> } | undefined;
}

export const SESSION_COOKIE = 'readership.session_token';

export const OIDC_PROVIDER = 'oidc';
const DAY_SECONDS = 24 * 3600;

export async function openSessions({ db, store, publicUrl, log, singleSignOn }: Options): Promise<Sessions> {
  const name = 'session-secret';
  // The update changes nothing. It makes this one statement, so that replicas starting together agree.
  const secret = await db.setting.upsert({ where: { name }, create: { name, value: newSecret() }, update: { name } });
  const auth = betterAuth({
    baseURL: publicUrl,
    secret: secret.value,
    database: prismaAdapter(db, { provider: store }),
    emailAndPassword: { enabled: true, disableSignUp: true, minPasswordLength: 8 },
    // A provider's groups are read at sign-in, so a session's length is how long a change to them can go unnoticed.
    session: { expiresIn: (singleSignOn ? 1 : 7) * DAY_SECONDS, disableSessionRefresh: true },
    account: { encryptOAuthTokens: true, accountLinking: { trustedProviders: [OIDC_PROVIDER] } },
    plugins: singleSignOn ? [oidcPlugin(singleSignOn)] : [],
    onAPIError: { errorURL: `${publicUrl}/sign-in` },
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

function oidcPlugin({ oidc, admit }: NonNullable<Options['singleSignOn']>) {
  const provider: GenericOAuthConfig = {
    providerId: OIDC_PROVIDER,
    discoveryUrl: `${oidc.issuer.replace(/\/+$/, '')}/.well-known/openid-configuration`,
    clientId: oidc.clientId,
    clientSecret: oidc.clientSecret,
    scopes: oidc.scopes,
    pkce: true,
    requireIdTokenVerification: true,
    // `admit` makes the account.
    disableSignUp: true,
    async mapProfileToUser(profile) {
      const email = profile.email?.toLowerCase();
      const groups = [profile[oidc.groupsClaim]].flat().filter((group) => typeof group === 'string');
      // Some providers leave the claim out. One that says no lets people type an address, which could be an approver's.
      const isTheirs = String(profile.email_verified) !== 'false';
      if (email && isTheirs && (await admit({ email, groups }))) return { email, name: email };
      throw APIError.fromStatus('FORBIDDEN', { code: 'not_admitted', message: 'No role' });
    },
  };
  return genericOAuth({ config: [provider] });
}
