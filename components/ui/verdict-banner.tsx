import clsx from 'clsx';
import type { ReactNode } from 'react';
import { STATUS_LOOKS, type Status } from './status-badge';

interface Props {
  verdict: Status;
  /** Replaces the verdict's own word. */
  word?: string;
  /** Follows the word: "Blocked: 2 of 9 readers break". */
  title: ReactNode;
  action?: ReactNode;
  children?: ReactNode;
}

export function VerdictBanner({ verdict, word, title, action, children }: Props): ReactNode {
  const look = STATUS_LOOKS[verdict];
  return (
    <div role="status" className={clsx('flex overflow-hidden rounded-lg border', look.box)}>
      <div className={clsx('px-3.5 py-3.5', look.text)}>
        <look.Icon className="size-5" />
      </div>
      <div
        className={clsx(
          'flex min-w-0 flex-1 flex-wrap items-start justify-between gap-3 py-3 pr-4',
          verdict === 'unknown' && 'border-l bg-unknown-soft pl-4',
        )}
      >
        <div className="min-w-0 flex-1 basis-64 space-y-1 wrap-anywhere">
          <p className="text-lg font-semibold tracking-tight">
            <span className={look.text}>{word ?? look.word}:</span> {title}
          </p>
          {children && <div>{children}</div>}
        </div>
        {action}
      </div>
    </div>
  );
}
