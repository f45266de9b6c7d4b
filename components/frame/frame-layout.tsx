import { cookies } from 'next/headers';
import type { ReactNode } from 'react';
import { ENVIRONMENT_COOKIE } from '@/lib/client/session';
import type { Prefetch } from './api-page';
import { Frame } from './frame';

/** The environment last looked at, or else the first. */
export async function defaultEnvironment(environments: readonly string[]): Promise<string> {
  const remembered = (await cookies()).get(ENVIRONMENT_COOKIE)?.value;
  return environments.find((name) => name === remembered) ?? environments[0] ?? '';
}

interface Scope {
  params: { env?: string };
  prefetch: Prefetch;
  children: ReactNode;
}

export async function frameLayout({ params, prefetch, children }: Scope): Promise<ReactNode> {
  const { environments } = await prefetch('GET /api/session', {});
  const env = params.env ?? (await defaultEnvironment(environments));
  await Promise.all([
    prefetch('GET /api/environments/{env}/sync', { env }),
    prefetch('GET /api/environments/{env}/waiting-reviews', { env }),
    prefetch('GET /api/notifications', { pageSize: 1 }),
  ]);
  return <Frame env={env}>{children}</Frame>;
}
