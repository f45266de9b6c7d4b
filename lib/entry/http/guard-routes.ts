import { Hono } from 'hono';
import type { FailureCode } from '@/lib/domain/failure';
import type { Context } from '@/lib/features/context';
import { guardRequest } from '@/lib/features/guard/guard-request';
import { failureOf, STATUS } from './failure-response';
import { identifyRegistryClient } from './identify-caller';

const MEDIA_TYPE = 'application/vnd.schemaregistry.v1+json';
const SENT_ON = ['accept', 'content-type', 'confluent-accept-unknown-properties', 'accept-version'];
const SENT_BACK = ['content-type', 'retry-after'];

/** Where the registry's own status and code for a failure differ from ours. */
const REGISTRY_ERRORS: Partial<Record<FailureCode, [status: number, code: number]>> = {
  'bad-input': [422, 42201],
  unauthenticated: [401, 40101],
  forbidden: [403, 40301],
};

/** A Confluent-compatible address for each environment. Its failures have the registry's shape. */
export function guardRoutes(context: Context): Hono {
  return new Hono().all('/:env/*', async ({ req }) => {
    try {
      const actor = await identifyRegistryClient(context, req.raw);
      const { pathname, search } = new URL(req.url);
      const answer = await guardRequest(context, actor, req.param('env'), {
        method: req.method,
        path: `/${pathname.split('/').slice(3).join('/')}${search}`,
        headers: pick(SENT_ON, req.header()),
        body: req.raw.body && actor.kind !== 'nobody' ? await req.text() : undefined,
      });
      return new Response(answer.body || null, { status: answer.status, headers: pick(SENT_BACK, answer.headers) });
    } catch (error) {
      const { code, message } = failureOf(error, context.log);
      const [status, errorCode] = REGISTRY_ERRORS[code] ?? [STATUS[code], STATUS[code]];
      return Response.json({ error_code: errorCode, message }, { status, headers: { 'content-type': MEDIA_TYPE } });
    }
  });
}

function pick(
  names: readonly string[],
  headers: Record<string, string | string[] | undefined>,
): Record<string, string> {
  return Object.fromEntries(
    names.flatMap((name) => (headers[name] === undefined ? [] : [[name, String(headers[name])]])),
  );
}
