import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { Agent, RetryAgent, request, type Dispatcher } from 'undici';
import { Failure, messageOf } from '@/lib/domain/failure';
import type { RemoteRegistryConfig } from '../registry-config';

const DEADLINE_MS = 30_000;
const CONNECTIONS = 8;

export interface RegistryAnswer {
  status: number;
  /** Undefined where the answer isn't JSON. */
  body: unknown;
}

export interface RegistryClient {
  /** The address without its credentials, for messages. */
  address: string;
  /** Waits its turn under the rate limit, and tries again after a passing fault. Throws if refused or unreachable. */
  get(path: string): Promise<RegistryAnswer>;
  close(): Promise<void>;
}

export function registryClient(config: RemoteRegistryConfig): RegistryClient {
  const url = new URL(config.url);
  const address = url.origin + url.pathname.replace(/\/+$/, '');
  const pem = (file?: string) => (file === undefined ? undefined : readFileSync(file));
  const agent = new Agent({
    connections: CONNECTIONS,
    headersTimeout: DEADLINE_MS,
    bodyTimeout: DEADLINE_MS,
    connect: { ca: pem(config.tls?.ca), cert: pem(config.tls?.cert), key: pem(config.tls?.key) },
  });
  const retrying: Dispatcher = new RetryAgent(agent, { maxRetries: 3, minTimeout: 200, throwOnError: false });
  const headers = { accept: 'application/json', ...authorization(config, url), ...config.headers };

  let nextTurn = 0;
  async function waitTurn(): Promise<void> {
    if (config.maxRequestsPerSecond === 0) return;
    const now = performance.now();
    const turn = Math.max(now, nextTurn);
    nextTurn = turn + 1000 / config.maxRequestsPerSecond;
    if (turn > now) await sleep(turn - now);
  }

  return {
    address,
    async get(path) {
      await waitTurn();
      let status: number, text: string;
      try {
        const response = await request(address + path, { headers, dispatcher: retrying });
        [status, text] = [response.statusCode, await response.body.text()];
      } catch (cause) {
        throw new Failure('unreachable', `Can't reach the registry at ${address}: ${messageOf(cause)}`, { cause });
      }
      if (status === 401) {
        throw new Failure('unauthenticated', `The registry at ${address} refused our credentials (401).`);
      }
      try {
        return { status, body: JSON.parse(text) as unknown };
      } catch {
        return { status, body: undefined };
      }
    },
    close: () => agent.destroy(),
  };
}

function authorization(config: RemoteRegistryConfig, url: URL): { authorization?: string } {
  if (config.token !== undefined) return { authorization: `Bearer ${config.token}` };
  const username = config.username ?? decodeURIComponent(url.username);
  const password = config.password ?? decodeURIComponent(url.password);
  if (username === '' && password === '') return {};
  return { authorization: `Basic ${Buffer.from(`${username}:${password}`).toString('base64')}` };
}
