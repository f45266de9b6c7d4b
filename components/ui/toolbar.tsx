import type { ReactNode } from 'react';

/** The row of filters above a table. `end` sits at the right. */
export function Toolbar({ end, children }: { end?: ReactNode; children?: ReactNode }): ReactNode {
  return (
    <div className="flex flex-wrap items-center gap-2">
      {children}
      {end && <div className="ml-auto flex flex-wrap items-center gap-2">{end}</div>}
    </div>
  );
}
