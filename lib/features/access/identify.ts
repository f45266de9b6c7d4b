import { fromJson, type Db } from '@/lib/adapters/db/db';
import { NOBODY, type Actor, type Role, type Scope } from '@/lib/domain/access/permissions';
import { sha256 } from '@/lib/domain/hash';

export const PERSON = { email: true, role: true, teams: { select: { teamName: true } } } as const;

export interface Person {
  email: string;
  role: Role;
  teams: string[];
}

export function personOf(user: { email: string; role: string; teams: { teamName: string }[] }): Person {
  return { email: user.email, role: user.role as Role, teams: user.teams.map(({ teamName }) => teamName).sort() };
}

export async function identifyPerson(db: Db, id: string): Promise<Actor> {
  const user = await db.user.findUnique({ where: { id }, select: PERSON });
  return user ? { kind: 'person', name: user.email, ...personOf(user) } : NOBODY;
}

/** A person's token never has more than that person's role today. */
export async function identifyToken(db: Db, secret: string, now: Date): Promise<Actor> {
  const where = { secretHash: sha256(secret) };
  const token = await db.apiToken.findUnique({ where, include: { user: { select: PERSON } } });
  if (!token || (token.expiresAt && token.expiresAt <= now)) return NOBODY;
  return {
    kind: 'token',
    name: token.user ? `${token.user.email} (token ${token.name})` : `token ${token.name}`,
    ...(token.user ? personOf(token.user) : { role: 'admin', teams: token.team ? [token.team] : [] }),
    scopes: fromJson<Scope[]>(token.scopes),
    onlyTeam: token.team ?? undefined,
  };
}
