import clsx from 'clsx';
import type { ReactNode } from 'react';
import { percentRead } from '@/lib/domain/topics/words';

interface Props {
  coverage: { offsets: string; unread: string };
  label: string;
  className?: string;
}

/** How much has been read. The rest is hatched, as all missing evidence is. */
export function CoverageMeter({ coverage, label, className = 'w-16' }: Props): ReactNode {
  const percent = percentRead(coverage);
  return (
    <span className="inline-flex items-center gap-2 tabular-nums">
      <span
        role="progressbar"
        aria-label={label}
        aria-valuenow={percent}
        className={clsx('block h-2 overflow-hidden rounded-full border border-line-strong hatched', className)}
      >
        <span className="block h-full bg-accent-solid" style={{ width: `${percent}%` }} />
      </span>
      {percent}%
    </span>
  );
}
