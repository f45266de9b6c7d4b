import { Clock } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Instant } from '@/lib/client/format';
import { RelativeTime } from './relative-time';
import { StatusBadge } from './status-badge';

interface Props {
  at: Instant | null | undefined;
  stale?: boolean;
  /** What happened then, and where: "Seen on orders". */
  children?: ReactNode;
}

export function EvidenceAge({ at, stale, children = 'Synced' }: Props): ReactNode {
  if (at === null || at === undefined) return <StatusBadge status="unknown">No evidence yet</StatusBadge>;
  return (
    <span className="inline-flex flex-wrap items-center gap-1.5 text-xs text-muted">
      {stale ? <StatusBadge status="unknown">Stale</StatusBadge> : <Clock className="size-3.5" />}
      <span>
        {children} <RelativeTime at={at} />
      </span>
    </span>
  );
}
