'use client';

import { useMutation } from '@tanstack/react-query';
import { ArrowRight, KeyRound } from 'lucide-react';
import type { ReactNode } from 'react';
import { Entrance } from '@/components/frame/entrance';
import { Button } from '@/components/ui/button';
import { ErrorNotice } from '@/components/ui/error-notice';
import { TextField } from '@/components/ui/fields';
import { Fold } from '@/components/ui/fold';
import { Form } from '@/components/ui/form';
import type { ApiOutput } from '@/lib/client/api';
import { signIn, signInWithProvider } from '@/lib/client/session';
import { useHydrated } from '@/lib/client/use-hydrated';
import { ROLE_WORDS } from './role-words';

type Options = ApiOutput<'GET /api/sign-in-options'>;

interface Props {
  options: Options;
  next: string;
  /** The single sign-on provider has sent the person back without a session. */
  refused: boolean;
}

export function SignIn({ options, next, refused }: Props): ReactNode {
  const withProvider = useMutation({ mutationFn: () => signInWithProvider(next) });
  const form = (
    <Form
      wide
      submitLabel="Sign in"
      onSubmit={({ text }) => signIn({ email: text('email'), password: text('password') }, next)}
    >
      <TextField name="email" label="E-mail address" type="email" autoComplete="username" required />
      <TextField name="password" label="Password" type="password" autoComplete="current-password" required />
    </Form>
  );
  if (options.demoAccounts.length > 0) {
    return (
      <Entrance title="Explore the sample company" description="Choose who to be. You can switch at any time.">
        <DemoAccounts accounts={options.demoAccounts} next={next} />
        <Fold summary="Use a password">{form}</Fold>
      </Entrance>
    );
  }
  return (
    <Entrance title="Sign in" description="No account yet, or a forgotten password? Ask an admin.">
      {options.singleSignOn && (
        <div className="flex flex-col gap-3 border-b pb-5">
          <Button pending={withProvider.isPending} onClick={() => withProvider.mutate()}>
            <KeyRound /> Continue with single sign-on
          </Button>
          {refused && (
            <ErrorNotice
              error={new Error('Single sign-on gave you no access. Ask an admin whether your groups have a role here.')}
            />
          )}
          {withProvider.error && <ErrorNotice error={withProvider.error} />}
        </div>
      )}
      {form}
    </Entrance>
  );
}

function DemoAccounts({ accounts, next }: { accounts: Options['demoAccounts']; next: string }): ReactNode {
  const enter = useMutation({ mutationFn: (account: (typeof accounts)[number]) => signIn(account, next) });
  const hydrated = useHydrated();
  return (
    <div className="flex flex-col gap-2">
      {accounts.map((account) => (
        <button
          key={account.email}
          disabled={!hydrated || enter.isPending}
          onClick={() => enter.mutate(account)}
          className="flex items-center gap-3 rounded-lg border px-3 py-2 text-left hover:border-accent hover:bg-accent-soft"
        >
          <span className="min-w-0 flex-1">
            <span className="block font-medium">{[ROLE_WORDS[account.role].label, ...account.teams].join(' · ')}</span>
            <span className="block text-xs text-muted">{ROLE_WORDS[account.role].can}</span>
          </span>
          <ArrowRight className="text-muted" />
        </button>
      ))}
      {enter.error && <ErrorNotice error={enter.error} />}
    </div>
  );
}
