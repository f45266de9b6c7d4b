import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { Failure } from '@/lib/domain/failure';
import type { Transaction } from '@/lib/features/transact';
import { personOf, type Person } from './identify';
import { setTeams } from './teams';

export const password = z.string().min(8, 'Use at least 8 characters').max(128, 'Use at most 128 characters');

/** Without a password, the person can sign in only at the single sign-on provider. */
export async function addPerson(
  { tx, now, audit, lock }: Transaction,
  person: Person,
  passwordHash?: string,
): Promise<void> {
  const { email, role, teams } = person;
  await lock('people');
  if (await tx.user.findUnique({ where: { email } })) throw new Failure('conflict', `${email} has an account already.`);
  const id = randomUUID();
  const times = { createdAt: now, updatedAt: now };
  const account = { id: randomUUID(), providerId: 'credential', accountId: id, password: passwordHash, ...times };
  await tx.user.create({
    data: {
      id,
      email,
      name: email,
      role,
      emailVerified: true,
      ...times,
      accounts: { create: passwordHash === undefined ? [] : [account] },
    },
  });
  await setTeams(tx, id, teams);
  audit({ action: 'person.added', summary: `Added ${email} as ${role}`, details: person });
}

export async function changePerson(
  { tx, audit }: Transaction,
  user: Parameters<typeof personOf>[0] & { id: string },
  after: Person,
): Promise<void> {
  await tx.user.update({ where: { id: user.id }, data: { role: after.role } });
  await setTeams(tx, user.id, after.teams);
  const summary = `Made ${after.email} ${after.role} in ${after.teams.join(', ') || 'no team'}`;
  audit({ action: 'person.changed', summary, details: { before: personOf(user), after } });
}
