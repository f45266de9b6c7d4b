import { once } from 'node:events';
import { createServer, type RequestListener, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import next from 'next';
import { holdStore } from '@/lib/adapters/db/hold-store';
import { packagePath } from '@/lib/adapters/package-root';
import { Failure, messageOf } from '@/lib/domain/failure';
import { createApi } from '@/lib/entry/http/create-api';
import type { Context } from '@/lib/features/context';
import { recordPolicies } from '@/lib/features/reviews/record-policies';
import { forkWorker } from './fork-worker';
import { openContext, type Settings } from './open-context';
import { secure } from './security-headers';

interface ServerOptions extends Omit<Settings, 'publicUrl'> {
  host: string;
  port: number;
  /** Runs before the worker starts and before any request is answered. */
  prepare?: (context: Context) => Promise<void>;
}

interface RunningServer {
  context: Context;
  /** Where it listens. */
  url: string;
  stop(): Promise<void>;
}

const API_PATH = /^\/(api|registry)(\/|\?|$)/;

/** One server hands /api and /registry to Hono and the rest to Next. The worker is a process of its own. */
export async function startServer({ config, store, host, port, prepare }: ServerOptions): Promise<RunningServer> {
  const letGo = store.kind === 'sqlite' ? holdStore(store.folder) : undefined;
  let answer: RequestListener = (_request, response) => response.writeHead(503, { 'retry-after': '1' }).end('Starting');
  const server = createServer((request, response) => answer(request, response));
  const url = await listen(server, host, port);
  const settings = { config, store, publicUrl: (config.publicUrl ?? url).replace(/\/+$/, '') };

  const context = await openContext(settings);
  await prepare?.(context);
  await recordPolicies(context);
  const worker = forkWorker(settings, context.log);
  const api = await createApi(context, store.kind);
  // Pages fetch their first data through this, so that Next's code never imports the database's client.
  Object.assign(globalThis, { [Symbol.for('readership.api')]: (request: Request) => api.fetch(request) });

  const development = process.env.NODE_ENV === 'development';
  process.env.NEXT_TELEMETRY_DISABLED = '1';
  const pages = next({ dev: development, dir: packagePath(), hostname: host, port: Number(new URL(url).port) });
  // Next reports on standard output, which is kept for what a command prints.
  const { log } = console;
  console.log = (message: unknown) => context.log.debug(message);
  await pages.prepare().finally(() => (console.log = log));

  const answerApi = getRequestListener((request, bindings) => api.fetch(standardRequest(request), bindings), {
    overrideGlobalObjects: false,
  });
  const answerPage = pages.getRequestHandler();
  answer = (request, response) => {
    secure(request, response, development);
    if (!isDecodable(request.url ?? '')) return void response.writeHead(400).end('In an address, write "%" as "%25".');
    (API_PATH.test(request.url ?? '') ? answerApi : answerPage)(request, response).catch((error: unknown) => {
      context.log.error({ err: error }, 'A request failed');
      response.destroy();
    });
  };

  return {
    context,
    url,
    async stop() {
      const closed = once(server.close(), 'close');
      const deadline = setTimeout(() => server.closeAllConnections(), 5000);
      await Promise.all([closed, worker.stop()]);
      clearTimeout(deadline);
      await context.close();
      letGo?.();
    },
  };
}

/** Hono's server makes a lighter request, which can be copied only by replacing the global classes that Next extends. */
function standardRequest(request: Request): Request {
  const { url, method, headers } = request;
  if (method === 'GET' || method === 'HEAD') return request;
  return new Request(url, { method, headers, body: request.body, duplex: 'half' } as RequestInit);
}

function isDecodable(url: string): boolean {
  try {
    return typeof decodeURIComponent(url.split('?')[0] ?? '') === 'string';
  } catch {
    return false;
  }
}

async function listen(server: Server, host: string, port: number): Promise<string> {
  await once(server.listen(port, host), 'listening').catch((error: unknown) => {
    throw new Failure(
      'bad-input',
      `Can't listen on ${host}:${port} (${messageOf(error)}). Choose another --port or --host.`,
    );
  });
  const name = host === '0.0.0.0' || host === '::' ? 'localhost' : host;
  return `http://${name.includes(':') ? `[${name}]` : name}:${(server.address() as AddressInfo).port}`;
}
