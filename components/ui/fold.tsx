import { ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';

export function Fold({
  summary,
  open,
  children,
}: {
  summary: ReactNode;
  open?: boolean;
  children: ReactNode;
}): ReactNode {
  return (
    <details open={open} className="min-w-0">
      <summary className="flex w-fit list-none items-center gap-1.5 rounded-sm py-1 font-medium text-muted hover:text-ink">
        <ChevronRight className="transition-transform [[open]>summary>&]:rotate-90" />
        {summary}
      </summary>
      <div className="space-y-3 pt-2">{children}</div>
    </details>
  );
}
