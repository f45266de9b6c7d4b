import type { ReactNode } from 'react';
import { Fold } from '@/components/ui/fold';
import { describeChange, type TermChange } from '@/lib/domain/contracts/terms';

const SHOWN = 4;

export function TermChanges({ changes }: { changes: readonly TermChange[] }): ReactNode {
  const list = (some: readonly TermChange[]): ReactNode => (
    <ul className="space-y-0.5 wrap-anywhere">
      {some.map((change) => (
        <li key={`${change.key} ${change.path}`}>{describeChange(change)}</li>
      ))}
    </ul>
  );
  return changes.length <= SHOWN ? list(changes) : <Fold summary={`${changes.length} changes`}>{list(changes)}</Fold>;
}
