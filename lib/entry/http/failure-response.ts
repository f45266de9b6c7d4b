import type { Logger } from 'pino';
import { Failure, type FailureCode } from '@/lib/domain/failure';
import { SchemaError } from '@/lib/domain/schema/schema-error';

export const STATUS: Record<FailureCode, number> = {
  'bad-input': 400,
  unauthenticated: 401,
  forbidden: 403,
  'not-found': 404,
  conflict: 409,
  'too-large': 413,
  'rate-limited': 429,
  internal: 500,
  unreachable: 503,
};

/** What the caller is told. The cause of a crash goes to the log only, since it may quote anything. */
export function failureOf(error: unknown, log: Logger): Failure {
  if (error instanceof Failure) return error;
  if (error instanceof SchemaError) return new Failure('bad-input', error.message);
  log.error({ err: error }, 'A request failed');
  return new Failure('internal', 'The server failed to answer. Its log has the cause.');
}

export function failureResponse({ code, message }: Failure): Response {
  return Response.json({ error: { code, message } }, { status: STATUS[code] });
}
