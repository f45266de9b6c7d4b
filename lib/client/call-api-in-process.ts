import { headers } from 'next/headers';
import { callApi, type ApiInput, type ApiKey, type ApiOutput } from './api';

type Handler = (request: Request) => Promise<Response>;

/** For server components: calls the API of this very process, as the person who asked for the page. */
export async function callApiInProcess<Key extends ApiKey>(key: Key, input: ApiInput<Key>): Promise<ApiOutput<Key>> {
  const cookie = (await headers()).get('cookie') ?? '';
  const handle = Reflect.get(globalThis, Symbol.for('readership.api')) as Handler;
  return callApi(key, input, (path, init) => {
    const request = new Request(new URL(path, 'http://localhost'), init);
    request.headers.set('cookie', cookie);
    return handle(request);
  });
}
