import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { Agent, RetryAgent, type Dispatcher } from 'undici';
import { clientCredentials } from '@/lib/adapters/auth/client-credentials';
import { Failure, messageOf } from '@/lib/domain/failure';
import type { RemoteRegistryConfig } from '../registry-config';

const DEADLINE_MS = 20_000;
const CONNECTIONS = 16;

export interface RegistryAnswer {
  status: number;
  /** Undefined where the answer isn't JSON. */
  body: unknown;
}

export interface RawRequest {
  method: string;
  /** With its query, percent-encoded. */
  path: string;
  headers: Record<string, string>;
  body?: string | undefined;
}

export interface RawAnswer {
  status: number;
  headers: Record<string, string | string[] | undefined>;
  body: string;
}

export interface RegistryClient {
  /** The address without its credentials, for messages. */
  address: string;
  /** Waits its turn under the rate limit, and tries again after a passing fault. Throws if refused or unreachable. */
  get(path: string): Promise<RegistryAnswer>;
  /** The same, with the answer as it came. */
  getRaw(path: string): Promise<RawAnswer>;
  /** Sends someone else's request under our credentials, once and at once. */
  relay(request: RawRequest): Promise<RawAnswer>;
}

const clients = new WeakMap<RemoteRegistryConfig, RegistryClient>();

/** One for each registry, so that everything in a process shares its connections and its rate limit. */
export function registryClient(config: RemoteRegistryConfig): RegistryClient {
  const client = clients.get(config) ?? createClient(config);
  clients.set(config, client);
  return client;
}

function createClient(config: RemoteRegistryConfig): RegistryClient {
  const url = new URL(config.url);
  const address = url.origin + url.pathname.replace(/\/+$/, '');
  const pem = (file?: string) => (file === undefined ? undefined : readFileSync(file));
  const agent = new Agent({
    connections: CONNECTIONS,
    headersTimeout: DEADLINE_MS,
    bodyTimeout: DEADLINE_MS,
    connect: { ca: pem(config.tls?.ca), cert: pem(config.tls?.cert), key: pem(config.tls?.key) },
  });
  const retrying = new RetryAgent(agent, { maxRetries: 3, minTimeout: 200, throwOnError: false });

  async function send(dispatcher: Dispatcher, { path, ...request }: RawRequest): Promise<RawAnswer> {
    const { pathname, search } = new URL(address + path);
    const headers = { ...request.headers, ...(await authorization(config, url)), ...config.headers };
    try {
      const response = await dispatcher.request({ ...request, origin: url.origin, path: pathname + search, headers });
      return { status: response.statusCode, headers: response.headers, body: await response.body.text() };
    } catch (cause) {
      throw new Failure('unreachable', `Can't reach the registry at ${address}: ${messageOf(cause)}`, { cause });
    }
  }

  let nextTurn = 0;
  async function waitTurn(): Promise<void> {
    if (config.maxRequestsPerSecond === 0) return;
    const now = performance.now();
    const turn = Math.max(now, nextTurn);
    nextTurn = turn + 1000 / config.maxRequestsPerSecond;
    if (turn > now) await sleep(turn - now);
  }

  async function getRaw(path: string): Promise<RawAnswer> {
    await waitTurn();
    const answer = await send(retrying, { method: 'GET', path, headers: { accept: 'application/json' } });
    if (answer.status !== 401) return answer;
    throw new Failure('unreachable', `The registry at ${address} refused our credentials (401).`);
  }

  return {
    address,
    getRaw,
    get: async (path) => parseAnswer(await getRaw(path)),
    relay: (request) => send(agent, request),
  };
}

export function parseAnswer(answer: RawAnswer): RegistryAnswer {
  return { status: answer.status, body: jsonOf(answer) };
}

export function jsonOf({ body }: { body?: string | undefined }): unknown {
  try {
    return JSON.parse(body ?? '');
  } catch {
    return undefined;
  }
}

async function authorization(config: RemoteRegistryConfig, url: URL): Promise<{ authorization?: string }> {
  const token = config.oauth ? await clientCredentials(config.oauth) : config.token;
  if (token !== undefined) return { authorization: `Bearer ${token}` };
  const username = config.username ?? decodeURIComponent(url.username);
  const password = config.password ?? decodeURIComponent(url.password);
  if (username === '' && password === '') return {};
  return { authorization: `Basic ${Buffer.from(`${username}:${password}`).toString('base64')}` };
}
