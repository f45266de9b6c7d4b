import type { Actor } from '@/lib/domain/access/permissions';
import { Failure } from '@/lib/domain/failure';
import { ensureTeams } from '@/lib/features/access/teams';
import type { Transaction } from '@/lib/features/transact';
import type { Service } from '@/lib/generated/sqlite/client';

/** Every change to the inventory takes this lock. They are brief, and the audit log puts them in a line anyway. */
export const INVENTORY_LOCK = 'inventory';

/** A team's token records only that team's services. */
export function requireOwnService({ onlyTeam }: Actor, { name, team }: Pick<Service, 'name' | 'team'>): void {
  if (onlyTeam === undefined || onlyTeam === team) return;
  const owner = team === null ? 'no team' : `the team "${team}"`;
  throw new Failure(
    'forbidden',
    `This token records only the services of "${onlyTeam}", and ${name} belongs to ${owner}.`,
  );
}

/** Creates the service, or moves it to the team where one is named. */
export async function ensureService(
  { tx, actor, audit }: Transaction,
  name: string,
  named: string | undefined,
): Promise<Service> {
  const existing = await tx.service.findUnique({
    where: { name },
    include: { versions: { take: 1, select: { id: true } }, claims: { take: 1, select: { id: true } } },
  });
  const team = named ?? existing?.team ?? actor.onlyTeam ?? null;
  // A name that has only been seen in a client id is nobody's yet.
  const isTaken = existing && (existing.team !== null || existing.versions.length + existing.claims.length > 0);
  if (isTaken) requireOwnService(actor, existing);
  requireOwnService(actor, { name, team });
  if (existing?.team === team) return existing;

  if (team !== null) await ensureTeams(tx, [team]);
  const data = { name, team, searchText: `${name} ${team ?? ''}`.toLowerCase() };
  if (!existing) return tx.service.create({ data });
  audit({
    action: 'service.moved',
    summary: `Gave ${name} to the team ${team}`,
    details: { service: name, from: existing.team, to: team },
  });
  return tx.service.update({ where: { name }, data });
}
