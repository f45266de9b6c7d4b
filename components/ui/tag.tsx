import type { ReactNode } from 'react';

/** A plain fact that is no status: a format, a team, a count. */
export function Tag({ children }: { children: ReactNode }): ReactNode {
  return (
    <span className="inline-flex h-5 shrink-0 items-center gap-1 rounded-sm border bg-subtle px-1.5 align-middle font-sans text-xs font-medium whitespace-nowrap text-muted tabular-nums">
      {children}
    </span>
  );
}

export function Tags({ names, none }: { names: readonly string[]; none: string }): ReactNode {
  if (names.length === 0) return <span className="text-muted">{none}</span>;
  return (
    <span className="flex flex-wrap gap-1">
      {names.map((name) => (
        <Tag key={name}>{name}</Tag>
      ))}
    </span>
  );
}
