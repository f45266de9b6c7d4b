import type { FailureCode } from '@/lib/domain/failure';

export const VERDICT_EXIT = { safe: 0, blocked: 3, 'needs-review': 4, unknown: 5 } as const;

export const FAILURE_EXIT: Record<FailureCode, number> = {
  internal: 1,
  'bad-input': 2,
  'not-found': 2,
  conflict: 2,
  'too-large': 2,
  unreachable: 6,
  'rate-limited': 6,
  unauthenticated: 7,
  forbidden: 7,
};
