import { setTimeout as sleep } from 'node:timers/promises';
import { ApiError } from '@/lib/client/api';
import { Failure } from '@/lib/domain/failure';
import { explainUnanswered } from '@/lib/domain/verdict/explain/explain-outcome';
import { outcomeOf } from '@/lib/domain/verdict/verdict';
import type { OutputOptions } from './output';
import { reportVerdict } from './verdict-output';

export interface BreakGlassOptions extends OutputOptions {
  breakGlass?: string | undefined;
}

/** A server that hangs is as down as one that refuses. */
const PATIENCE_MS = 20_000;
const SERVER_FAULTS = ['unreachable', 'rate-limited', 'internal'];

/** Runs a command that asks for a verdict. With `--break-glass`, a server that gives none doesn't stop the pipeline. */
export async function withBreakGlass(
  options: BreakGlassOptions,
  about: string,
  ask: () => Promise<void>,
): Promise<void> {
  if (options.breakGlass === undefined) return ask();
  if (options.breakGlass.trim() === '') throw new Failure('bad-input', '--break-glass needs a reason.');

  const silence = sleep(PATIENCE_MS, `The server did not answer in ${PATIENCE_MS / 1000} seconds.`, { ref: false });
  const fault = await Promise.race([ask(), silence]).catch((error: unknown) => {
    if ((error instanceof Failure || error instanceof ApiError) && SERVER_FAULTS.includes(error.code))
      return error.message;
    throw error;
  });
  if (fault === undefined) return;
  reportVerdict(options, { ...outcomeOf([explainUnanswered(fault)]), enforced: false, breakGlassReviews: [] }, about);
  // The request that got no answer would keep the process alive.
  process.stdout.write('', () => process.exit(0));
}
