import type { ReactNode } from 'react';
import { SubjectLink } from '@/components/ui/name-links';
import { StatusBadge } from '@/components/ui/status-badge';
import { VersionChip } from '@/components/ui/version-chip';
import type { RecordKind } from '@/lib/domain/topics/record-kind';

export function KindName({ kind: { type, label, subject, version, deleted } }: { kind: RecordKind }): ReactNode {
  return (
    <span className="inline-flex items-center gap-x-2 md:whitespace-nowrap">
      {type === 'poison' && <StatusBadge status="blocked">Poison</StatusBadge>}
      {version !== undefined && <VersionChip version={version} deleted={deleted} />}
      {subject === undefined ? label : <SubjectLink subject={subject} />}
    </span>
  );
}
