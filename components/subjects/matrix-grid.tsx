'use client';

import { useVirtualizer } from '@tanstack/react-virtual';
import clsx from 'clsx';
import { Database, Server } from 'lucide-react';
import { useEffect, useId, useMemo, useRef, useState, type KeyboardEvent, type ReactNode } from 'react';
import { versionColor } from '@/components/ui/version-chip';
import type { ApiOutput } from '@/lib/client/api';
import { formatCount } from '@/lib/client/format';
import { checkedCells } from '@/lib/domain/compatibility/checked-cells';
import { CELLS, type Cell } from '@/lib/domain/compatibility/matrix-cells';
import { partiesInWords } from '@/lib/domain/usage/party-name';
import { CELL_LOOKS } from './cell-looks';

export type Matrix = ApiOutput<'GET /api/environments/{env}/subjects/{subject}/matrix'>;

interface Props {
  matrix: Matrix;
  selected: { reader: string | undefined; writer: number | undefined };
  onSelect: (cell: { reader: string; writer: number }) => void;
}

const HEADER_HEIGHT = 48;
const ROOMY_UP_TO = 10;
const MOVES: Partial<Record<string, [rows: number, columns: number]>> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  PageUp: [-10, 0],
  PageDown: [10, 0],
  Home: [0, -Infinity],
  End: [0, Infinity],
};
/** A side's neighbour, and the shadow that draws that side. */
const SIDES = [
  [-1, 0, '0 2px'],
  [1, 0, '0 -2px'],
  [0, -1, '2px 0'],
  [0, 1, '-2px 0'],
] as const;

export function cellAt(row: Matrix['rows'][number], column: number): Cell {
  return row.cells[column] as Cell;
}

/** Only the cells in view are drawn: 200 versions have 40,000. */
export function MatrixGrid({ matrix, selected, onSelect }: Props): ReactNode {
  const { rows, columns, mode } = matrix;
  const id = useId();
  const scroller = useRef<HTMLDivElement>(null);
  const chosen = {
    row: rows.findIndex(({ key }) => key === selected.reader),
    column: columns.findIndex(({ version }) => version === selected.writer),
  };
  const [moved, setMoved] = useState({ from: chosen, to: chosen });
  // The cursor goes back to the chosen cell whenever another is chosen, also by the Back button.
  const { row: cursorRow, column: cursorColumn } =
    moved.from.row === chosen.row && moved.from.column === chosen.column ? moved.to : chosen;
  const cursor = { row: Math.max(0, cursorRow), column: Math.max(0, cursorColumn) };
  const setCursor = (to: typeof cursor) => setMoved({ from: chosen, to });
  const isChecked = useMemo(() => checkedCells(mode, columns), [mode, columns]);

  // Where both sides of the diagonal are checked, one outline goes round them.
  const isInBand = (row: number, column: number) =>
    isChecked(row, column) || (row === column && mode.startsWith('FULL') && columns[row]?.deleted === false);

  const isRoomy = columns.length <= ROOMY_UP_TO;
  const [width, height] = isRoomy ? [columns.length > 5 ? 52 : 80, 44] : [36, 28];
  const headerWidth = rows.some(({ readers }) => readers.length > 0) ? 232 : 104;
  const axis = { getScrollElement: () => scroller.current, overscan: 4, initialRect: { width: 900, height: 600 } };
  // eslint-disable-next-line react-hooks/incompatible-library -- nothing here is memoised on the virtualizers
  const down = useVirtualizer({
    ...axis,
    count: rows.length,
    estimateSize: () => height,
    paddingStart: HEADER_HEIGHT,
    scrollPaddingStart: HEADER_HEIGHT,
  });
  const across = useVirtualizer({
    ...axis,
    horizontal: true,
    count: columns.length,
    estimateSize: () => width,
    paddingStart: headerWidth,
    scrollPaddingStart: headerWidth,
  });

  useEffect(() => {
    const offsetOf = (along: typeof down, index: number) => {
      const isFar = !along.getVirtualItems().some((item) => item.index === index);
      return along.getOffsetForIndex(index, isFar ? 'center' : 'auto')?.[0];
    };
    scroller.current?.scrollTo({ top: offsetOf(down, cursor.row), left: offsetOf(across, cursor.column) });
  }, [cursor.row, cursor.column, down, across]);

  function open(at: typeof cursor) {
    const [row, column] = [rows[at.row], columns[at.column]];
    setMoved({ from: at, to: at });
    if (row && column) onSelect({ reader: row.key, writer: column.version });
  }

  function onKeyDown(event: KeyboardEvent) {
    const move = MOVES[event.key];
    const within = (index: number, length: number) => Math.max(0, Math.min(length - 1, index));
    if (event.altKey || event.metaKey) return;
    if (move) {
      setCursor({
        row: within(cursor.row + move[0], rows.length),
        column: within(cursor.column + move[1], columns.length),
      });
    } else if (event.key === 'Enter' || event.key === ' ') open(cursor);
    else return;
    event.preventDefault();
  }

  const [rowsInView, columnsInView] = [down.getVirtualItems(), across.getVirtualItems()];
  const cursorInView =
    rowsInView.some(({ index }) => index === cursor.row) && columnsInView.some(({ index }) => index === cursor.column);
  const header = 'flex shrink-0 bg-subtle font-mono text-xs font-semibold';

  return (
    <div
      ref={scroller}
      role="grid"
      aria-label="Reader by writer matrix"
      aria-rowcount={rows.length + 1}
      aria-colcount={columns.length + 1}
      aria-activedescendant={cursorInView ? `${id}-cursor` : undefined}
      tabIndex={0}
      onKeyDown={onKeyDown}
      className="group isolate max-h-[max(24rem,100dvh-17rem)] w-fit max-w-full overflow-auto rounded-lg border"
    >
      <div role="rowgroup" className="relative" style={{ width: across.getTotalSize(), height: down.getTotalSize() }}>
        <div
          role="row"
          aria-rowindex={1}
          className="sticky top-0 z-20 border-b bg-subtle"
          style={{ height: HEADER_HEIGHT }}
        >
          <div
            role="columnheader"
            className="sticky left-0 z-10 flex h-full flex-col justify-between border-r bg-subtle px-3 py-1.5 text-xs font-medium text-muted"
            style={{ width: headerWidth }}
          >
            <span className="self-end">Writer →</span>
            <span>Reader ↓</span>
          </div>
          {columnsInView.map(({ index, start }) => {
            const column = columns[index];
            if (!column) return null;
            const { version, deleted, records, writers } = column;
            const use = [
              records > 0 && `${formatCount(records, 'record')} retained`,
              writers.length > 0 && `written by ${partiesInWords(writers)}`,
            ]
              .filter(Boolean)
              .join(', ');
            return (
              <div
                key={version}
                role="columnheader"
                aria-colindex={index + 2}
                title={use || undefined}
                className={clsx(header, 'absolute top-0 h-full flex-col items-center justify-end gap-1 pb-1.5')}
                style={{ left: start, width }}
              >
                {use && <Database aria-label={use} role="img" className="size-3.5 text-accent" />}
                <VersionName version={version} deleted={deleted} />
              </div>
            );
          })}
        </div>
        {rowsInView.map(({ index: at, start: top }) => {
          const row = rows[at];
          if (!row) return null;
          const readers = partiesInWords(row.readers);
          return (
            <div key={row.key} role="row" aria-rowindex={at + 2} className="absolute w-full" style={{ top, height }}>
              <div
                role="rowheader"
                title={readers || undefined}
                className={clsx(header, 'sticky left-0 z-10 h-full items-center gap-2 border-r px-3')}
                style={{ width: headerWidth }}
              >
                {row.version !== null && <VersionName version={row.version} deleted={row.deleted} />}
                {readers && <Server aria-label="Deployed" role="img" className="size-3.5 text-accent" />}
                <span className="truncate font-normal text-muted">{readers}</span>
              </div>
              {columnsInView.map(({ index, start }) => {
                const cell = cellAt(row, index);
                const { Icon, text, fill } = CELL_LOOKS[cell];
                const isCursor = at === cursor.row && index === cursor.column;
                const outline = isInBand(at, index) ? SIDES.filter(([y, x]) => !isInBand(at + y, index + x)) : [];
                const label = `Reader ${row.version === null ? readers : `v${row.version}`}, writer v${columns[index]?.version}: ${CELLS[cell].meaning}`;
                return (
                  <div
                    key={index}
                    id={isCursor ? `${id}-cursor` : undefined}
                    role="gridcell"
                    aria-colindex={index + 2}
                    aria-label={isChecked(at, index) ? `${label} (checked by the mode)` : label}
                    aria-selected={at === chosen.row && index === chosen.column}
                    title={label}
                    onClick={() => open({ row: at, column: index })}
                    className={clsx(
                      'absolute top-0 grid h-full cursor-pointer place-items-center border-r border-b border-canvas -outline-offset-4 outline-ink hover:outline-1 aria-selected:outline-2',
                      isCursor && 'group-focus-visible:outline-2 group-focus-visible:outline-dashed',
                      text,
                      fill,
                    )}
                    style={{
                      left: start,
                      width,
                      boxShadow: outline.map(([, , side]) => `inset ${side} var(--color-accent)`).join() || undefined,
                    }}
                  >
                    <Icon className={isRoomy ? undefined : 'size-3.5'} />
                  </div>
                );
              })}
            </div>
          );
        })}
      </div>
    </div>
  );
}

function VersionName({ version, deleted }: { version: number; deleted: boolean }): ReactNode {
  return (
    <span style={{ color: versionColor(version) }} className={clsx(deleted && 'line-through')}>
      v{version}
      {deleted && <span className="sr-only"> (deleted)</span>}
    </span>
  );
}
