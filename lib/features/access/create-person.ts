import { hashPassword } from 'better-auth/crypto';
import { z } from 'zod';
import { ROLES } from '@/lib/domain/access/permissions';
import { email, name } from '@/lib/features/inputs';
import { procedure } from '@/lib/features/use-case';
import { addPerson, password } from './add-person';

export const createPerson = procedure({
  summary: 'Create an account with a password',
  permission: 'people',
  input: z.object({ email, role: z.enum(ROLES), teams: z.array(name).default([]), password }),
  async run({ transact }, { password, ...person }) {
    const passwordHash = await hashPassword(password);
    await transact((transaction) => addPerson(transaction, person, passwordHash));
    return person;
  },
});
