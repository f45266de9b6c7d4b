import clsx from 'clsx';
import type { ReactNode } from 'react';

interface Props {
  title?: ReactNode;
  action?: ReactNode;
  /** No padding, and a line between children: for a list of rows. */
  flush?: boolean;
  className?: string;
  children: ReactNode;
}

export function Card({ title, action, flush, className, children }: Props): ReactNode {
  return (
    <div className={clsx('min-w-0 overflow-clip rounded-lg border bg-canvas', className)}>
      {title && (
        <div className="flex min-h-9 items-center justify-between gap-2 border-b bg-subtle px-4 py-1">
          <h2 className="flex min-w-0 flex-wrap items-center gap-2 font-medium">{title}</h2>
          {action}
        </div>
      )}
      <div className={flush ? 'divide-y' : 'space-y-3 p-4'}>{children}</div>
    </div>
  );
}
