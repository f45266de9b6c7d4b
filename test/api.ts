import { SYSTEM, type Role, type Scope } from '@/lib/domain/access/permissions';
import { createApi } from '@/lib/entry/http/create-api';
import { createPerson } from '@/lib/features/access/create-person';
import { createToken } from '@/lib/features/access/tokens';
import type { World } from './world';

export const PASSWORD = 'correct horse battery';

/** The world's HTTP API, called in process. Each caller is a set of headers. */
export async function apiOf({ context, store }: World) {
  const api = await createApi(context, store.kind);
  const origin = context.publicUrl;
  const send = (headers: Record<string, string>, method: string, path: string, body?: unknown) =>
    Promise.resolve(
      api.request(origin + path, {
        method,
        headers: { 'content-type': 'application/json', ...headers },
        body: typeof body === 'string' || body === undefined ? body : JSON.stringify(body),
      }),
    );
  return {
    api,
    send,
    async signUp(name: string, role: Role, teams: string[] = []) {
      const credentials = { email: `${name}@example.com`, password: PASSWORD };
      await createPerson.execute(context, SYSTEM, { ...credentials, role, teams });
      const response = await send({}, 'POST', '/api/auth/sign-in/email', credentials);
      return { origin, cookie: response.headers.getSetCookie()[0]!.split(';')[0]! };
    },
    async token(...scopes: Scope[]) {
      const { token } = await createToken.execute(context, SYSTEM, { name: 'test', scopes });
      return { authorization: `Bearer ${token}` };
    },
  };
}
