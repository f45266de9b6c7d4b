import { Readable } from 'node:stream';
import { Hono, type HonoRequest, type MiddlewareHandler } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { openSessions, type ProviderIdentity } from '@/lib/adapters/auth/sessions';
import type { StoreLocation } from '@/lib/adapters/db/db';
import { requirePermission } from '@/lib/domain/access/permissions';
import { Failure, messageOf } from '@/lib/domain/failure';
import { toJson } from '@/lib/domain/json';
import { admitPerson } from '@/lib/features/access/admit-person';
import type { Context } from '@/lib/features/context';
import { Download } from '@/lib/features/download';
import { requestSeconds } from '@/lib/features/operations/get-metrics';
import { authRoutes } from './auth-routes';
import { failureOf, failureResponse } from './failure-response';
import { guardRoutes } from './guard-routes';
import { identifyCaller, refuseCrossSiteWrite } from './identify-caller';
import { describeApi } from './openapi';
import { operations } from './operations';

/** Room for several schemas of the largest size, with their references. */
const MAX_BODY_MEGABYTES = 32;

export async function createApi(context: Context, store: StoreLocation['kind']): Promise<Hono> {
  const { oidc } = context.config;
  const singleSignOn = oidc && { oidc, admit: (identity: ProviderIdentity) => admitPerson(context, oidc, identity) };
  const sessions = await openSessions({ ...context, store, singleSignOn });
  const api = new Hono();
  api.onError((error) => failureResponse(failureOf(error, context.log)));
  api.notFound(({ req }) =>
    failureResponse(
      new Failure('not-found', `There is no ${req.method} ${req.path}. /api/openapi.json lists what there is.`),
    ),
  );
  api.use(
    bodyLimit({
      maxSize: MAX_BODY_MEGABYTES * 1024 ** 2,
      onError() {
        throw new Failure('too-large', `A request may be ${MAX_BODY_MEGABYTES} MB at most.`);
      },
    }),
  );
  api.use('/api/*', async (c, next) => {
    refuseCrossSiteWrite(context, c.req.raw);
    await next();
  });
  api.route('/api/auth', authRoutes(sessions));
  api.route('/registry', guardRoutes(context));
  api.get('/api/openapi.json', (c) => c.json(describeApi()));

  for (const { key, method, path, useCase } of operations) {
    api.on(method, path.replace(/\{(\w+)\}/g, ':$1'), timed(key), async ({ req }) => {
      const actor = await identifyCaller(context, sessions, req.raw);
      // Before the body is read, so that a stranger costs nothing and learns nothing.
      requirePermission(actor, useCase.permission);
      return respond(await useCase.execute(context, actor, { ...(await inputOf(req)), ...req.param() }));
    });
  }
  return api;
}

function timed(operation: string): MiddlewareHandler {
  return async (c, next) => {
    const end = requestSeconds.startTimer({ operation });
    await next();
    end({ status: c.res.status });
  };
}

async function inputOf(request: HonoRequest): Promise<object> {
  if (['GET', 'HEAD', 'DELETE'].includes(request.method)) return request.query();
  const text = await request.text();
  try {
    const body: unknown = text.trim() === '' ? {} : JSON.parse(text);
    if (typeof body === 'object' && body !== null && !Array.isArray(body)) return body;
  } catch (error) {
    throw new Failure('bad-input', `The request's body is not JSON: ${messageOf(error)}`);
  }
  throw new Failure('bad-input', "The request's body must be a JSON object.");
}

function respond(result: unknown): Response {
  const headers = { 'cache-control': 'no-store' };
  if (!(result instanceof Download)) {
    return new Response(toJson(result), { headers: { ...headers, 'content-type': 'application/json' } });
  }
  return new Response(Readable.toWeb(result.body) as ReadableStream, {
    headers: {
      ...headers,
      'content-type': result.contentType,
      'content-disposition': `attachment; filename="${result.filename.replace(/[^\w.-]/g, '_')}"`,
    },
  });
}
