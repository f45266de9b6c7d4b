import type { ReactNode } from 'react';

/** The parents are dimmed, so that the field's own name stands out. */
export function FieldPath({ path }: { path: string }): ReactNode {
  if (path === '') return <span className="text-muted">the whole record</span>;
  const start = lastSegmentStart(path);
  return (
    <span className="font-mono wrap-break-word">
      {start > 0 && <span className="text-muted">{path.slice(0, start)}</span>}
      {path.slice(start)}
    </span>
  );
}

function lastSegmentStart(path: string): number {
  let start = 0;
  for (const token of path.matchAll(/`[^`]*`|\./g)) if (token[0] === '.') start = token.index + 1;
  return start;
}
