import { z } from 'zod';
import { query } from '@/lib/features/use-case';

export const getSession = query({
  summary: 'Who is asking, and which environments there are',
  permission: 'read',
  input: z.object({}),
  run: ({ actor, config }) =>
    Promise.resolve({
      actor,
      demo: config.demo !== undefined,
      environments: config.environments.map(({ name }) => name),
    }),
});

export const getSignInOptions = query({
  summary: 'The ways to sign in',
  permission: 'public',
  input: z.object({}),
  run: ({ config }) =>
    Promise.resolve({
      singleSignOn: config.oidc !== undefined,
      /** Only the demo has any. */
      demoAccounts: config.demo?.accounts ?? [],
    }),
});
