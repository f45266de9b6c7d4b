import type { ReactNode } from 'react';
import { StatusBadge, type Status } from '@/components/ui/status-badge';
import { Tag } from '@/components/ui/tag';
import type { ReviewState } from '@/lib/domain/review/review-state';
import { STATE_WORDS } from '@/lib/domain/review/review-words';
import type { Review } from './review-data';

export const STATE_STATUS: Record<ReviewState, Status> = {
  open: 'needs-review',
  'changes-requested': 'needs-review',
  rejected: 'blocked',
  approved: 'safe',
  withdrawn: 'neutral',
  superseded: 'neutral',
};

const KIND_WORDS = { deployment: 'Deployment', contract: 'Contract', 'break-glass': 'Break-glass' };

export function StateBadge({ state }: { state: ReviewState }): ReactNode {
  return <StatusBadge status={STATE_STATUS[state]}>{STATE_WORDS[state]}</StatusBadge>;
}

/** Says what is unusual about a review. That of a proposed schema has none. */
export function KindTag({ kind, origin }: Pick<Review, 'kind' | 'origin'>): ReactNode {
  if (kind !== 'schema') return <Tag>{KIND_WORDS[kind]}</Tag>;
  return origin === 'unreviewed' && <Tag>Unreviewed</Tag>;
}
