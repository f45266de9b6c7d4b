import { z } from 'zod';
import { fromJson } from '@/lib/adapters/db/db';
import { ROLES } from '@/lib/domain/access/permissions';
import { Failure } from '@/lib/domain/failure';
import { email, name, pageOf, paging, search } from '@/lib/features/inputs';
import type { Transaction } from '@/lib/features/transact';
import { command, query } from '@/lib/features/use-case';
import { changePerson } from './add-person';
import { PERSON, personOf } from './identify';

export const listPeople = query({
  summary: 'List people, and the invitations that are still open',
  permission: 'people',
  input: z.object({ search, ...paging }),
  async run({ db, now }, input) {
    const where = { email: { contains: input.search?.toLowerCase() ?? '' } };
    const users = await db.user.findMany({ where, select: PERSON, orderBy: { email: 'asc' }, ...pageOf(input) });
    const invitations = await db.invitation.findMany({
      where: { ...where, expiresAt: { gt: now } },
      select: { email: true, role: true, teams: true, expiresAt: true },
      orderBy: { email: 'asc' },
    });
    return {
      rows: users.map(personOf),
      total: await db.user.count({ where }),
      invitations: invitations.map((invitation) => ({ ...invitation, teams: fromJson<string[]>(invitation.teams) })),
    };
  },
});

export const listTeams = query({
  summary: 'List teams, with their members',
  permission: 'read',
  input: z.object({}),
  async run({ db }) {
    const members = { select: { user: { select: { email: true, role: true } } } };
    const teams = await db.team.findMany({ include: { members }, orderBy: { name: 'asc' } });
    return { rows: teams.map(({ name, members }) => ({ name, members: members.map(({ user }) => user) })) };
  },
});

async function keepAnAdmin({ tx, lock }: Transaction, leaving: string): Promise<void> {
  await lock('people');
  const admins = await tx.user.findMany({ where: { role: 'admin' }, select: { email: true }, take: 2 });
  if (admins.length === 1 && admins[0]?.email === leaving) {
    throw new Failure('conflict', `${leaving} is the only admin. Make someone else an admin first.`);
  }
}

export const updatePerson = command({
  summary: "Set a person's role and teams",
  permission: 'people',
  input: z.object({ email, role: z.enum(ROLES), teams: z.array(name) }),
  async run(transaction, after) {
    const { tx } = transaction;
    if (after.role !== 'admin') await keepAnAdmin(transaction, after.email);
    const user = await tx.user.findUnique({ where: { email: after.email }, select: { id: true, ...PERSON } });
    if (!user) throw new Failure('not-found', `${after.email} has no account.`);
    await changePerson(transaction, user, after);
    return after;
  },
});

export const removePerson = command({
  summary: 'Remove a person with their sessions and tokens, or withdraw their invitation',
  permission: 'people',
  input: z.object({ email }),
  async run(transaction, { email }) {
    const { tx, audit } = transaction;
    await keepAnAdmin(transaction, email);
    const removed = [
      await tx.user.deleteMany({ where: { email } }),
      await tx.invitation.deleteMany({ where: { email } }),
    ];
    if (removed.every(({ count }) => count === 0)) throw new Failure('not-found', `${email} has no account.`);
    audit({ action: 'person.removed', summary: `Removed ${email}` });
    return { email };
  },
});
