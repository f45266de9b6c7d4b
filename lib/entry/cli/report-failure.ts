import { CommanderError } from 'commander';
import { ApiError } from '@/lib/client/api';
import { Failure, messageOf, type FailureCode } from '@/lib/domain/failure';
import { SchemaError } from '@/lib/domain/schema/schema-error';
import { FAILURE_EXIT } from './exit-codes';
import { plain } from './output';

/** Says what went wrong, and gives the exit code. */
export function reportFailure(error: unknown, json: boolean): number {
  if (error instanceof CommanderError && error.exitCode === 0) return 0;
  const code = codeOf(error);
  if (json) console.log(JSON.stringify({ error: { code, message: messageOf(error).replace(/^error: /, '') } }));
  const isCrash = code === 'internal' && !(error instanceof ApiError);
  if (isCrash) console.error(error);
  // Commander has printed its own message.
  else if (!json && !(error instanceof CommanderError)) console.error(`error: ${plain(messageOf(error))}`);
  return FAILURE_EXIT[code];
}

function codeOf(error: unknown): FailureCode {
  if (error instanceof Failure || error instanceof ApiError) return error.code;
  return error instanceof SchemaError || error instanceof CommanderError ? 'bad-input' : 'internal';
}
