'use client';

import clsx from 'clsx';
import { SearchX } from 'lucide-react';
import { useRef, useState, type ReactNode } from 'react';
import { Button } from './button';
import { EmptyState } from './empty-state';
import { Pager, type Paging } from './pager';

const LOCAL_PAGE_SIZE = 100;

export interface Column<Row> {
  header: string;
  cell: (row: Row) => ReactNode;
  /** `numeric` aligns right. `actions` does too, and hides the header from sight. */
  kind?: 'numeric' | 'actions';
  /** Left out at phone width. */
  secondary?: boolean;
  className?: string;
}

interface Props<Row> {
  label: string;
  rows: readonly Row[];
  columns: readonly Column<Row>[];
  rowKey: (row: Row) => string | number;
  /** Shown when there is nothing at all: an EmptyState. */
  empty?: ReactNode;
  /** Give it while a filter is set. No rows then means "No matches". */
  onClearFilters?: (() => unknown) | false | undefined;
  /** For rows that the server pages. Without it, the table pages a long list by itself. */
  paging?: Paging;
  /** Takes the pager's place. */
  footer?: ReactNode;
}

export function DataTable<Row>(props: Props<Row>): ReactNode {
  const { label, rows, columns, rowKey, empty, onClearFilters, footer } = props;
  const scroller = useRef<HTMLDivElement>(null);
  const [localPage, setLocalPage] = useState(1);
  const page = Math.max(1, Math.min(localPage, Math.ceil(rows.length / LOCAL_PAGE_SIZE)));
  const paging = props.paging ?? { page, pageSize: LOCAL_PAGE_SIZE, total: rows.length, onPage: setLocalPage };
  const shown = props.paging ? rows : rows.slice((page - 1) * LOCAL_PAGE_SIZE, page * LOCAL_PAGE_SIZE);

  function turnTo(next: number) {
    scroller.current?.scrollTo({ top: 0 });
    paging.onPage(next);
  }

  if (paging.total === 0) {
    return (
      <div className="rounded-lg border">
        {onClearFilters ? <NoMatches onClear={onClearFilters} /> : (empty ?? <EmptyState title="Nothing here yet" />)}
      </div>
    );
  }
  return (
    <div className="overflow-hidden rounded-lg border">
      <div
        ref={scroller}
        role="group"
        aria-label={label}
        tabIndex={0}
        className="relative max-h-[max(24rem,100dvh-14rem)] scroll-pt-9 overflow-auto -outline-offset-2"
      >
        <table aria-label={label} className="w-full border-separate border-spacing-0">
          <thead className="sticky top-0 z-10 bg-subtle text-xs text-muted">
            <tr>
              {columns.map((column) => (
                <th
                  key={column.header}
                  scope="col"
                  className={clsx('h-8 border-b font-medium whitespace-nowrap', placing(column))}
                >
                  <span className={clsx(column.kind === 'actions' && 'sr-only')}>{column.header}</span>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {shown.map((row) => (
              <tr key={rowKey(row)} className="group hover:bg-subtle">
                {columns.map((column) => (
                  <td
                    key={column.header}
                    className={clsx('h-9 border-b py-1 group-last:border-b-0', placing(column), column.className)}
                  >
                    {column.cell(row)}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {footer ?? <Pager {...paging} onPage={turnTo} />}
    </div>
  );
}

function placing<Row>({ kind, secondary }: Column<Row>): string {
  return clsx('px-3', kind ? 'text-right whitespace-nowrap tabular-nums' : 'text-left', secondary && 'max-md:hidden');
}

function NoMatches({ onClear }: { onClear: () => unknown }): ReactNode {
  return (
    <EmptyState icon={SearchX} title="No matches" action={<Button onClick={() => onClear()}>Clear filters</Button>}>
      Nothing fits these filters.
    </EmptyState>
  );
}
