import type { FailureCode } from '@/lib/domain/failure';
import type { Api } from '@/lib/entry/http/operations';

export type ApiKey = keyof Api;
export type ApiInput<Key extends ApiKey> = Api[Key]['input'];
export type ApiOutput<Key extends ApiKey> = Api[Key]['output'];

/** Sends a request to a path such as `/api/health`. */
export type Transport = (path: string, init: RequestInit) => Promise<Response>;

export class ApiError extends Error {
  override readonly name = 'ApiError';

  constructor(
    readonly status: number,
    readonly code: FailureCode,
    message: string,
  ) {
    super(message);
  }
}

function requestFor<Key extends ApiKey>(key: Key, input: ApiInput<Key>): [path: string, init: RequestInit] {
  const [method = '', template = ''] = key.split(' ');
  const rest = new Map(Object.entries(input as object));
  const path = template.replace(/\{(\w+)\}/g, (_, name: string) => {
    const value = String(rest.get(name));
    rest.delete(name);
    return encodeURIComponent(value);
  });
  if (method !== 'GET' && method !== 'DELETE') {
    const body = JSON.stringify(Object.fromEntries(rest));
    return [path, { method, body, headers: { 'content-type': 'application/json' } }];
  }
  const given = [...rest].filter(([, value]) => value !== undefined && value !== null && value !== '');
  const query = new URLSearchParams(given.map(([name, value]) => [name, String(value)])).toString();
  return [query === '' ? path : `${path}?${query}`, { method }];
}

/** The address of a GET operation, for a link that downloads. */
export function apiUrl<Key extends ApiKey>(key: Key, input: ApiInput<Key>): string {
  return requestFor(key, input)[0];
}

/** For an answer that isn't JSON. Throws `ApiError` unless it succeeded. */
export async function fetchApi<Key extends ApiKey>(
  key: Key,
  input: ApiInput<Key>,
  transport: Transport = (path, init) => fetch(path, init),
): Promise<Response> {
  const response = await transport(...requestFor(key, input));
  if (response.ok) return response;
  // An answer without our error's shape comes from something between us and the server.
  const body = (await response.json().catch(() => null)) as { error?: { code?: FailureCode; message: string } } | null;
  throw body?.error?.code
    ? new ApiError(response.status, body.error.code, body.error.message)
    : new ApiError(
        response.status,
        'unreachable',
        `Something other than Readership answered, with ${response.status}.`,
      );
}

export async function callApi<Key extends ApiKey>(
  key: Key,
  input: ApiInput<Key>,
  transport?: Transport,
): Promise<ApiOutput<Key>> {
  return (await (await fetchApi(key, input, transport)).json()) as ApiOutput<Key>;
}
