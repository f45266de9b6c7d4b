import { callApi, fetchApi, type ApiInput, type ApiKey, type ApiOutput, type Transport } from '@/lib/client/api';
import { Failure, messageOf } from '@/lib/domain/failure';
import type { OutputOptions } from './output';

export interface RemoteOptions extends OutputOptions {
  env?: string | undefined;
}

export interface Server {
  call: <Key extends ApiKey>(key: Key, input: ApiInput<Key>) => Promise<ApiOutput<Key>>;
  /** For a download. */
  fetch: <Key extends ApiKey>(key: Key, input: ApiInput<Key>) => Promise<Response>;
}

export function server(): Server {
  const url = (process.env.READERSHIP_URL?.trim() || 'http://127.0.0.1:3000').replace(/\/+$/, '');
  const token = process.env.READERSHIP_TOKEN?.trim();
  if (!/^https?:\/\//i.test(url) || !URL.canParse(url)) {
    throw new Failure('bad-input', 'READERSHIP_URL must be an address such as https://readership.example.com.');
  }
  if (!token || /[^\x21-\x7e]/.test(token)) {
    throw new Failure(
      'unauthenticated',
      'Set READERSHIP_TOKEN to an API token. Make one under Settings, or with `readership token create NAME`.',
    );
  }
  const transport: Transport = (path, init) =>
    fetch(url + path, { ...init, headers: { ...init.headers, authorization: `Bearer ${token}` } }).catch(
      (error: unknown) => {
        const cause = messageOf(error instanceof Error ? (error.cause ?? error) : error);
        throw new Failure('unreachable', `Can't reach Readership at ${url} (${cause}). Check READERSHIP_URL.`);
      },
    );
  return {
    call: (key, input) => callApi(key, input, transport),
    fetch: (key, input) => fetchApi(key, input, transport),
  };
}

/** The server, and the environment that `--env` names or the only one there is. */
export async function connect(options: RemoteOptions): Promise<Server & { env: string }> {
  const connection = server();
  if (options.env) return { ...connection, env: options.env };
  const { environments } = await connection.call('GET /api/session', {});
  const [env, ...others] = environments;
  if (env === undefined || others.length > 0) {
    throw new Failure('bad-input', `Choose an environment with --env: ${environments.join(', ')}.`);
  }
  return { ...connection, env };
}
