import clsx from 'clsx';
import type { ReactNode } from 'react';

interface Props {
  /** Term to value. A term whose value is null, undefined or false is left out. */
  items: Record<string, ReactNode>;
  /** Side by side with each term above its value, for a strip of facts under a title. */
  inline?: boolean;
}

export function DescriptionList({ items, inline }: Props): ReactNode {
  return (
    <dl
      className={inline ? 'flex flex-wrap gap-x-10 gap-y-3' : 'grid grid-cols-[fit-content(40%)_1fr] gap-x-6 gap-y-2'}
    >
      {Object.entries(items)
        .filter(([, value]) => value !== null && value !== undefined && value !== false)
        .map(([term, value]) => (
          <div key={term} className={inline ? 'min-w-0 space-y-1' : 'col-span-2 grid grid-cols-subgrid'}>
            <dt className={clsx('text-muted', inline && 'text-xs')}>{term}</dt>
            <dd className="min-w-0 wrap-anywhere">{value}</dd>
          </div>
        ))}
    </dl>
  );
}
