import { hashPassword } from 'better-auth/crypto';
import { z } from 'zod';
import { Failure } from '@/lib/domain/failure';
import { email } from '@/lib/features/inputs';
import { procedure } from '@/lib/features/use-case';
import { password } from './add-person';

export const resetPassword = procedure({
  summary: "Set a person's password, and end their sessions",
  permission: 'people',
  input: z.object({ email, password }),
  async run({ transact }, { email, password }) {
    const passwordHash = await hashPassword(password);
    return transact(async ({ tx, audit }) => {
      const where = { providerId: 'credential', user: { email } };
      const { count } = await tx.account.updateMany({ where, data: { password: passwordHash } });
      if (count === 0) throw new Failure('not-found', `${email} has no account with a password.`);
      await tx.session.deleteMany({ where: { user: { email } } });
      audit({ action: 'person.password-reset', summary: `Reset the password of ${email}` });
      return { email };
    });
  },
});
