import clsx from 'clsx';
import type { ReactNode } from 'react';
import { STATUS_LOOKS, type Status } from './status-badge';

/** Hatching behind the icon only: sentences are hard to read on it. */
const HATCHED_EDGE = '[background-repeat:no-repeat]! [background-size:2.125rem_100%]!';

interface Props {
  status?: Status;
  title?: ReactNode;
  action?: ReactNode;
  /** For a failure that has just happened: screen readers announce it. */
  alert?: boolean;
  children?: ReactNode;
}

export function Notice({ status = 'info', title, action, alert, children }: Props): ReactNode {
  const { Icon, text, box } = STATUS_LOOKS[status];
  return (
    <div
      role={alert ? 'alert' : undefined}
      className={clsx(
        'flex items-center gap-2.5 rounded-md border px-2.5 py-2',
        box,
        status === 'unknown' && HATCHED_EDGE,
      )}
    >
      <div className="flex min-w-0 flex-1 gap-4">
        <Icon className={clsx('mt-0.5', text)} />
        <div className="min-w-0 wrap-anywhere">
          {title && <p className="font-medium">{title}</p>}
          {children}
        </div>
      </div>
      {action}
    </div>
  );
}
