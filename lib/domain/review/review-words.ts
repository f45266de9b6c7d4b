import type { ReviewOrigin, ReviewState } from './review-state';

export const STATE_WORDS: Record<ReviewState, string> = {
  open: 'Open',
  'changes-requested': 'Changes requested',
  rejected: 'Rejected',
  approved: 'Approved',
  withdrawn: 'Withdrawn',
  superseded: 'Revised',
};

/** Each follows a signer's name. */
export const DECISION_WORDS = { approve: 'approved', reject: 'rejected', 'request-changes': 'requested changes' };

/** Each follows "Opened". */
export const ORIGIN_WORDS: Record<ReviewOrigin, string> = {
  check: 'from a check',
  deploy: 'before a deployment',
  browser: 'in the browser',
  guard: 'at the registry guard',
  unreviewed: 'and found registered without sign-off',
};

export function teamInWords(team: string): string {
  return team || 'any approver';
}
