export const NOTIFICATION_KINDS = [
  'sign-off-needed',
  'decision',
  'unreviewed-version',
  'break-glass',
  'poison',
  'dead-letters',
  'trouble',
  'field-unblocked',
  'drift',
  'audit-head',
] as const;
export type NotificationKind = (typeof NOTIFICATION_KINDS)[number];

export const KIND_TITLES: Record<NotificationKind, string> = {
  'sign-off-needed': 'Your sign-off is needed',
  decision: 'A decision on a review',
  'unreviewed-version': 'A version was registered without review',
  'break-glass': 'A verdict was overridden',
  poison: 'Poison records',
  'dead-letters': 'Dead letters are growing',
  trouble: 'A reader is heading for trouble',
  'field-unblocked': "A field's last blocker has gone",
  drift: "A field's values have shifted",
  'audit-head': "The audit log's head hash",
};

const KINDS_BY_ACTION: Record<string, NotificationKind> = {
  'review.sign-off-requested': 'sign-off-needed',
  'review.signed-off': 'decision',
  'review.approved': 'decision',
  'review.rejected': 'decision',
  'review.changes-requested': 'decision',
  'review.revoked': 'decision',
  'review.bypassed': 'unreviewed-version',
  'break-glass.used': 'break-glass',
  'poison.found': 'poison',
  'dead-letters.grew': 'dead-letters',
  'trouble.found': 'trouble',
  'field.unblocked': 'field-unblocked',
  'drift.found': 'drift',
};

/** What people are told of an audit entry, if anything. An entry is written once for its cause, so they hear once. */
export function kindOf({
  action,
  details,
}: {
  action: string;
  details?: object | undefined;
}): NotificationKind | undefined {
  const isUnreviewed = action === 'review.opened' && details && 'origin' in details && details.origin === 'unreviewed';
  return isUnreviewed ? 'unreviewed-version' : KINDS_BY_ACTION[action];
}
