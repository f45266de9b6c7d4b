import { hashPassword } from 'better-auth/crypto';
import { z } from 'zod';
import { newSecret } from '@/lib/adapters/auth/secrets';
import { fromJson, type Db } from '@/lib/adapters/db/db';
import { ROLES, SYSTEM, type Role } from '@/lib/domain/access/permissions';
import { Failure } from '@/lib/domain/failure';
import { sha256 } from '@/lib/domain/hash';
import type { Context } from '@/lib/features/context';
import { email, name } from '@/lib/features/inputs';
import { transact, type Transaction } from '@/lib/features/transact';
import { command, procedure, query } from '@/lib/features/use-case';
import { addPerson, password } from './add-person';

const VALID_FOR_MS = 7 * 24 * 3600 * 1000;

interface Invitee {
  email: string | null;
  role: Role;
  teams: string[];
}

async function createInvitation({ tx, now, publicUrl }: Transaction, invitee: Invitee) {
  const secret = newSecret();
  const expiresAt = new Date(now.getTime() + VALID_FOR_MS);
  const teams = JSON.stringify(invitee.teams);
  await tx.invitation.create({ data: { ...invitee, teams, secretHash: sha256(secret), expiresAt } });
  return { url: `${publicUrl}/welcome?token=${secret}`, expiresAt };
}

async function findInvitation(db: Db, token: string, now: Date): Promise<Invitee> {
  const found = await db.invitation.findUnique({ where: { secretHash: sha256(token), expiresAt: { gt: now } } });
  // The first admin's link is void once there is an admin, however that one came to be.
  if (!found || (found.email === null && (await hasAdmin(db)))) {
    throw new Failure('not-found', 'This link has been used or has expired. Ask an admin for a new one.');
  }
  return { email: found.email, role: found.role as Role, teams: fromJson(found.teams) };
}

async function hasAdmin(db: Db): Promise<boolean> {
  return (await db.user.count({ where: { role: 'admin' } })) > 0;
}

/** The link that creates the first admin, or nothing if there is one. */
export function inviteFirstAdmin(context: Context): Promise<string | undefined> {
  return transact(context, SYSTEM, async (transaction) => {
    if (await hasAdmin(transaction.tx)) return undefined;
    return (await createInvitation(transaction, { email: null, role: 'admin', teams: [] })).url;
  });
}

export const invitePerson = command({
  summary: 'Make a one-time link that creates an account',
  permission: 'people',
  input: z.object({ email, role: z.enum(ROLES), teams: z.array(name).default([]) }),
  async run(transaction, invitee) {
    const { tx, audit } = transaction;
    const where = { email: invitee.email };
    if (await tx.user.findUnique({ where })) throw new Failure('conflict', `${invitee.email} has an account already.`);
    await tx.invitation.deleteMany({ where });
    audit({ action: 'person.invited', summary: `Invited ${invitee.email} as ${invitee.role}`, details: invitee });
    return createInvitation(transaction, invitee);
  },
});

export const getInvitation = query({
  summary: 'What a one-time link is for',
  permission: 'public',
  input: z.object({ token: name }),
  run: ({ db, now }, { token }) => findInvitation(db, token, now),
});

export const acceptInvitation = procedure({
  summary: 'Create the account that a one-time link is for',
  permission: 'public',
  input: z.object({ token: name, email: email.optional(), password }),
  async run({ db, now, transact }, input) {
    const invitee = await findInvitation(db, input.token, now);
    const address = invitee.email ?? input.email;
    if (address === undefined) throw new Failure('bad-input', 'Give the e-mail address that you will sign in with.');
    const passwordHash = await hashPassword(input.password);
    return transact(async (transaction) => {
      await transaction.lock('people');
      await findInvitation(transaction.tx, input.token, now);
      await transaction.tx.invitation.deleteMany({ where: { email: invitee.email } });
      await addPerson(transaction, { ...invitee, email: address }, passwordHash);
      return { email: address };
    });
  },
});
