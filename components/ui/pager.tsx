import { ChevronLeft, ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { formatNumber } from '@/lib/client/format';
import { Button } from './button';

export interface Paging {
  /** From 1. */
  page: number;
  pageSize: number;
  total: number;
  onPage: (page: number) => unknown;
}

export function Pager({ page, pageSize, total, onPage }: Paging): ReactNode {
  const last = Math.max(1, Math.ceil(total / pageSize));
  if (page === 1 && last === 1) return null;
  const range = `${formatNumber((page - 1) * pageSize + 1)}–${formatNumber(Math.min(total, page * pageSize))}`;
  return (
    <div className="flex items-center gap-2 border-t px-3 py-1.5">
      <p aria-live="polite" className="flex-1 text-xs text-muted tabular-nums">
        {page > last ? 'Past the end' : range} of {formatNumber(total)}
      </p>
      <Button
        size="sm"
        disabledReason={page <= 1 && 'This is the first page.'}
        onClick={() => onPage(Math.min(last, page - 1))}
      >
        <ChevronLeft className="size-3.5" /> Previous
      </Button>
      <Button size="sm" disabledReason={page >= last && 'This is the last page.'} onClick={() => onPage(page + 1)}>
        Next <ChevronRight className="size-3.5" />
      </Button>
    </div>
  );
}
