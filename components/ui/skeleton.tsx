import type { ReactNode } from 'react';

export function Skeleton({ rows = 4 }: { rows?: number }): ReactNode {
  return (
    <div role="status" aria-label="Loading" className="motion-safe:animate-pulse">
      {Array.from({ length: rows }, (_, row) => (
        <div key={row} className="flex h-9 items-center">
          <div className="h-3 rounded-sm bg-hover" style={{ width: `${85 - (row % 3) * 18}%` }} />
        </div>
      ))}
    </div>
  );
}
