import { z } from 'zod';
import { ROLES } from '@/lib/domain/access/permissions';

const text = z.string().min(1);

export const oidcConfig = z.strictObject({
  issuer: z.url({ protocol: /^https?$/ }),
  clientId: text,
  clientSecret: text,
  scopes: z.array(text).default(['openid', 'email', 'profile']),
  groupsClaim: text.default('groups'),
  /** The provider's groups that give each role. `*` is everyone who can sign in there. */
  roles: z.partialRecord(z.enum(ROLES), z.array(text)),
  /** The provider's groups that make up each team. */
  teams: z.record(text, z.array(text)).default({}),
});

export type OidcConfig = z.output<typeof oidcConfig>;
