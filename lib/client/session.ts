import { routes } from './routes';

/** Holds the environment last looked at, for the pages whose address names none. */
export const ENVIRONMENT_COOKIE = 'readership.environment';

async function postAuth(path: string, body: object): Promise<{ url?: string }> {
  const response = await fetch(`/api/auth/${path}`, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(body),
  });
  const answer = (await response.json().catch(() => ({}))) as {
    url?: string;
    message?: string;
    error?: { message: string };
  };
  if (response.ok) return answer;
  throw new Error(answer.error?.message ?? answer.message ?? `The server answered with ${response.status}.`);
}

// Each of these ends in a full page load, so that nothing cached for one person is shown to the next.

export async function signIn({ email, password }: { email: string; password: string }, next: string): Promise<void> {
  await postAuth('sign-in/email', { email, password });
  location.assign(next);
}

export async function signInWithProvider(next: string): Promise<void> {
  const { url } = await postAuth('sign-in/social', { provider: 'oidc', callbackURL: next });
  location.assign(url ?? next);
}

/** With `next`, whoever signs in next comes back to that page. */
export async function signOut(next?: string): Promise<void> {
  await postAuth('sign-out', {});
  location.assign(routes.signIn(next));
}
