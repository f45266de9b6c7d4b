import type { Wire } from './wire';

/** A kind of request. Every kind that we declare only reads. */
export interface Api<Request, Response extends { throttleMs: number }> {
  name: string;
  key: number;
  versions: readonly [oldest: number, newest: number];
  flexibleFrom?: number;
  request: Wire<Request>;
  response: Wire<Response>;
}

export function api<Request, Response extends { throttleMs: number }>(
  definition: Api<Request, Response>,
): Api<Request, Response> {
  return definition;
}

export const ERROR = { offsetOutOfRange: 1, topicForbidden: 29, groupForbidden: 30 } as const;

const ERROR_WORDS: Record<number, string> = {
  1: 'the offset is no longer in the log',
  2: 'the broker found its data corrupt',
  3: 'the broker does not know the partition',
  5: 'it has no leader',
  6: 'its leader has moved',
  14: 'the coordinator is still loading',
  15: 'the coordinator is not available',
  16: 'the coordinator has moved',
  56: "the broker's disk has failed",
};

export function describeError(code: number): string {
  return ERROR_WORDS[code] ?? `the broker answered with error ${code}`;
}
