'use client';

import type { ReactNode } from 'react';
import { Entrance } from '@/components/frame/entrance';
import { TextField } from '@/components/ui/fields';
import { Form, type FormValues } from '@/components/ui/form';
import { callApi, type ApiOutput } from '@/lib/client/api';
import { signIn } from '@/lib/client/session';
import { ROLE_WORDS } from './role-words';

export function Welcome({
  token,
  invitation,
}: {
  token: string;
  invitation: ApiOutput<'GET /api/invitation'>;
}): ReactNode {
  const first = invitation.email === null;
  const place = [ROLE_WORDS[invitation.role].label, ...invitation.teams].join(' · ');

  async function accept({ text }: FormValues) {
    const password = text('password');
    const { email } = await callApi('POST /api/invitation/accept', { token, email: text('email'), password });
    await signIn({ email, password }, '/');
  }

  return (
    <Entrance
      title={first ? 'Create the first admin' : 'Accept your invitation'}
      description={
        first ? 'This link works once. You can invite everyone else afterwards.' : `You are joining as ${place}.`
      }
    >
      <Form wide submitLabel="Create account" onSubmit={accept}>
        <TextField
          name="email"
          label="E-mail address"
          type="email"
          autoComplete="username"
          defaultValue={invitation.email ?? ''}
          readOnly={!first}
          required
        />
        <TextField
          name="password"
          label="Password"
          hint="At least 8 characters."
          type="password"
          autoComplete="new-password"
          minLength={8}
          required
        />
      </Form>
    </Entrance>
  );
}
