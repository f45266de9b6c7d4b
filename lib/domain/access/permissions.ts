import { Failure } from '@/lib/domain/failure';

/** Each role can do all that the one before it can. */
export const ROLES = ['viewer', 'member', 'approver', 'admin'] as const;
export type Role = (typeof ROLES)[number];

export const SCOPES = [
  'read',
  'check',
  'inventory',
  'contracts',
  'registry',
  'payloads',
  'break-glass',
  'admin',
] as const;
export type Scope = (typeof SCOPES)[number];

/** The least role that has each permission, and the scope that gives it to a token. With no scope, no token has it. */
const PERMISSIONS = {
  read: { role: 'viewer', scope: 'read', to: 'read' },
  check: { role: 'member', scope: 'check', to: 'check a change or start a sync' },
  inventory: { role: 'member', scope: 'inventory', to: 'change the inventory' },
  contracts: { role: 'member', scope: 'contracts', to: 'change a contract or a deprecation' },
  registry: { role: 'member', scope: 'registry', to: 'write to the registry' },
  discuss: { role: 'member', to: 'take part in a review' },
  tokens: { role: 'member', to: 'manage API tokens' },
  sign: { role: 'approver', to: 'sign off' },
  /** Retiring a group or confirming that nobody reads a subject: each turns `unknown` into `safe`. */
  vouch: { role: 'approver', scope: 'admin', to: 'vouch that a reader is gone' },
  payloads: { role: 'approver', scope: 'payloads', to: 'look at real payloads' },
  waive: { role: 'admin', to: 'grant a waiver' },
  people: { role: 'admin', to: 'manage people' },
  administer: { role: 'admin', scope: 'admin', to: 'administer' },
} as const satisfies Record<string, Grant>;

interface Grant {
  role: Role;
  scope?: Scope;
  to: string;
}

export type Permission = keyof typeof PERMISSIONS | 'public';

export interface Actor {
  kind: 'person' | 'token' | 'system' | 'nobody';
  /** How the audit log names it. */
  name: string;
  /** The person, or the person that a token acts for. */
  email?: string | undefined;
  role: Role;
  teams: readonly string[];
  scopes?: readonly Scope[] | undefined;
  /** A team's token records only that team's services. */
  onlyTeam?: string | undefined;
}

export const NOBODY: Actor = { kind: 'nobody', name: 'nobody', role: 'viewer', teams: [] };

/** The worker, and commands run on the server's host. */
export const SYSTEM: Actor = { kind: 'system', name: 'readership', role: 'admin', teams: [] };

export function hasRole(role: Role, least: Role): boolean {
  return ROLES.indexOf(role) >= ROLES.indexOf(least);
}

/** Why the actor may not, or nothing if it may. */
export function refusalOf(actor: Actor, permission: Permission): Failure | undefined {
  if (permission === 'public') return undefined;
  if (actor.kind === 'nobody') return new Failure('unauthenticated', 'Sign in, or send a valid API token.');
  const { role, scope, to }: Grant = PERMISSIONS[permission];
  if (actor.kind === 'token') {
    if (scope === undefined) return new Failure('forbidden', `Only a signed-in person can ${to}, not an API token.`);
    if (
      scope !== 'read' &&
      !actor.scopes?.some((held) => held === scope || (held === 'admin' && scope !== 'payloads'))
    ) {
      return new Failure('forbidden', `This token needs the scope "${scope}" to ${to}.`);
    }
  }
  if (hasRole(actor.role, role)) return undefined;
  return new Failure('forbidden', `It takes the role "${role}" to ${to}; yours is "${actor.role}".`);
}

export function requirePermission(actor: Actor, permission: Permission): void {
  const refusal = refusalOf(actor, permission);
  if (refusal) throw refusal;
}
