import { headers } from 'next/headers';
import { callApi, type ApiInput, type ApiKey, type ApiOutput } from './api';

type Handler = (request: Request) => Promise<Response>;

/** For server components: sends a request to the API of this very process, as the person who asked for the page. */
export async function fetchInProcess(path: string, init?: RequestInit): Promise<Response> {
  const request = new Request(new URL(path, 'http://localhost'), init);
  request.headers.set('cookie', (await headers()).get('cookie') ?? '');
  return (Reflect.get(globalThis, Symbol.for('readership.api')) as Handler)(request);
}

export function callApiInProcess<Key extends ApiKey>(key: Key, input: ApiInput<Key>): Promise<ApiOutput<Key>> {
  return callApi(key, input, fetchInProcess);
}
