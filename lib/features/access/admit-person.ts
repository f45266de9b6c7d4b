import type { OidcConfig } from '@/lib/adapters/auth/oidc-config';
import type { ProviderIdentity } from '@/lib/adapters/auth/sessions';
import { ROLES, SYSTEM } from '@/lib/domain/access/permissions';
import { matchesPattern } from '@/lib/domain/name-pattern';
import type { Context } from '@/lib/features/context';
import { transact } from '@/lib/features/transact';
import { addPerson, changePerson } from './add-person';
import { PERSON, personOf } from './identify';

/**
 * Gives someone who has signed in at the provider the role and teams that their groups say, and tells whether they may
 * come in. One who no longer has any role loses their sessions and tokens.
 */
export function admitPerson(context: Context, oidc: OidcConfig, { email, groups }: ProviderIdentity): Promise<boolean> {
  const isIn = (patterns: readonly string[] = []) =>
    patterns.some((pattern) => pattern === '*' || groups.some((group) => matchesPattern(pattern, group)));
  const role = ROLES.findLast((each) => isIn(oidc.roles[each]));
  const teams = Object.keys(oidc.teams)
    .filter((team) => isIn(oidc.teams[team]))
    .sort();

  return transact(context, { ...SYSTEM, name: 'single sign-on' }, async (transaction) => {
    const { tx, audit, lock } = transaction;
    await lock('people');
    const user = await tx.user.findUnique({ where: { email }, select: { id: true, ...PERSON } });
    if (role === undefined) {
      const { count } = await tx.user.deleteMany({
        where: { email, accounts: { none: { providerId: 'credential' } } },
      });
      if (count > 0) audit({ action: 'person.removed', summary: `Removed ${email}, whose groups give no role` });
      return false;
    }
    const after = { email, role, teams };
    if (!user) await addPerson(transaction, after);
    else if (JSON.stringify(personOf(user)) !== JSON.stringify(after)) await changePerson(transaction, user, after);
    return true;
  });
}
