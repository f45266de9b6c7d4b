import type { ReactNode } from 'react';

/** A plain fact that is no status: a format, a team, a count. */
export function Tag({ children }: { children: ReactNode }): ReactNode {
  return (
    <span className="inline-flex h-5 shrink-0 items-center gap-1 rounded-sm border bg-subtle px-1.5 align-middle font-sans text-xs font-medium whitespace-nowrap text-muted tabular-nums">
      {children}
    </span>
  );
}
