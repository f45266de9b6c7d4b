import { setTimeout as sleep } from 'node:timers/promises';
import ms from 'ms';
import { ApiError } from '@/lib/client/api';
import { Failure } from '@/lib/domain/failure';
import type { Server } from '../../connect';
import type { CheckAnswer } from './report-checks';

const FIRST_PAUSE_MS = 500;
const LONGEST_PAUSE_MS = 10_000;

export function deadlineOf(timeout: string): number {
  if (!/^\d{1,6} ?[smhd]$/i.test(timeout))
    throw new Failure('bad-input', 'Write --timeout as a duration such as 90s, 30m or 2h.');
  return Date.now() + ms(timeout as ms.StringValue);
}

/** Watches a check's review, which leaves no trace, and checks again once it is decided or the time is up. */
export async function waitForDecision(
  call: Server['call'],
  first: CheckAnswer,
  checkAgain: () => Promise<CheckAnswer>,
  deadline: number,
): Promise<CheckAnswer> {
  const { review } = first;
  if (!review || !first.enforced || first.verdict === 'safe') return first;
  console.error(`Waiting for a decision on ${review.url}`);
  for (let pause = FIRST_PAUSE_MS; Date.now() < deadline; pause = Math.min(pause * 1.5, LONGEST_PAUSE_MS)) {
    await sleep(Math.min(pause, deadline - Date.now()));
    const now = await call('GET /api/reviews/{id}', { id: review.id }).catch(unlessRestarting);
    if (now?.state === 'withdrawn' || now?.state === 'superseded') {
      // Checking again would reopen it.
      console.error(`Review ${review.id} was ${now.state}.`);
      return first;
    }
    if (now && (now.state !== 'open' || now.verdict === 'blocked' || now.verdict === 'safe')) break;
  }
  return checkAgain();
}

function unlessRestarting(error: unknown): undefined {
  if ((error instanceof Failure || error instanceof ApiError) && error.code === 'unreachable') return undefined;
  throw error;
}
