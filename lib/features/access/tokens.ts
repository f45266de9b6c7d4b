import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { newSecret } from '@/lib/adapters/auth/secrets';
import { fromJson } from '@/lib/adapters/db/db';
import { hasRole, SCOPES, type Actor, type Role, type Scope } from '@/lib/domain/access/permissions';
import { Failure } from '@/lib/domain/failure';
import { sha256 } from '@/lib/domain/hash';
import { name, whole } from '@/lib/features/inputs';
import { command, query } from '@/lib/features/use-case';
import { ensureTeams } from './teams';

const DAY_MS = 24 * 3600 * 1000;
const LEAST_ROLE: Partial<Record<Scope, Role>> = { admin: 'admin', payloads: 'approver', 'break-glass': 'approver' };

export const createToken = command({
  summary: 'Create an API token. Its secret is shown this once.',
  permission: 'tokens',
  input: z.object({
    name,
    scopes: z.array(z.enum(SCOPES)).min(1),
    team: name.optional(),
    expiresInDays: whole.min(1).max(3650).optional(),
  }),
  async run({ tx, actor, now, audit }, { name, scopes, team, expiresInDays }) {
    for (const scope of scopes) {
      const role = LEAST_ROLE[scope] ?? 'member';
      if (!hasRole(actor.role, role)) throw new Failure('forbidden', `The scope "${scope}" takes the role "${role}".`);
    }
    if (team !== undefined) {
      if (actor.role !== 'admin' && !actor.teams.includes(team)) {
        throw new Failure('forbidden', `You are not in the team "${team}".`);
      }
      await ensureTeams(tx, [team]);
    }
    const [id, secret] = [randomUUID(), newSecret('rdr_')];
    const expiresAt = expiresInDays === undefined ? null : new Date(now.getTime() + expiresInDays * DAY_MS);
    await tx.apiToken.create({
      data: {
        id,
        name,
        team,
        expiresAt,
        secretHash: sha256(secret),
        scopes: JSON.stringify(scopes),
        createdAt: now,
        user: actor.email === undefined ? undefined : { connect: { email: actor.email } },
      },
    });
    audit({ action: 'token.created', summary: `Created the token ${name}`, details: { id, scopes, team, expiresAt } });
    return { id, token: secret };
  },
});

function tokensOf(actor: Actor) {
  return actor.role === 'admin' ? {} : { user: { email: actor.email ?? '' } };
}

export const listTokens = query({
  summary: "List your API tokens; for an admin, everyone's",
  permission: 'tokens',
  input: z.object({}),
  async run({ db, actor }) {
    const tokens = await db.apiToken.findMany({
      where: tokensOf(actor),
      include: { user: { select: { email: true } } },
      orderBy: { createdAt: 'desc' },
    });
    return {
      rows: tokens.map(({ id, name, scopes, team, user, createdAt, expiresAt }) => ({
        id,
        name,
        scopes: fromJson<Scope[]>(scopes),
        team,
        person: user?.email ?? null,
        createdAt,
        expiresAt,
      })),
    };
  },
});

export const revokeToken = command({
  summary: 'Revoke an API token',
  permission: 'tokens',
  input: z.object({ id: name }),
  async run({ tx, actor, audit }, { id }) {
    const token = await tx.apiToken.findFirst({ where: { id, ...tokensOf(actor) } });
    if (!token) throw new Failure('not-found', 'You have no such token.');
    await tx.apiToken.deleteMany({ where: { id } });
    audit({ action: 'token.revoked', summary: `Revoked the token ${token.name}`, details: { id } });
    return { id };
  },
});
