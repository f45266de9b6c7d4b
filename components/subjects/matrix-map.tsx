import { useMemo, type ReactNode } from 'react';
import type { Cell } from '@/lib/domain/compatibility/matrix-cells';
import type { Matrix } from './matrix-grid';

const FILLS: Record<Cell, string> = {
  y: 'fill-safe-line',
  n: 'fill-blocked/50',
  b: 'fill-blocked',
  h: 'fill-review-line',
  u: 'fill-line-strong',
};

interface Props {
  matrix: Matrix;
  at: { row: number; column: number };
  onSelect: (cell: { reader: string; writer: number }) => void;
}

/** A long history at a glance. The grid says the same in words, and takes the keyboard. */
export function MatrixMap({ matrix: { rows, columns }, at, onSelect }: Props): ReactNode {
  const shapes = useMemo(
    () =>
      Object.entries(FILLS).map(([cell, fill]) => {
        const runs = rows.flatMap(({ cells }, y) =>
          Array.from(
            cells.matchAll(new RegExp(`${cell}+`, 'g')),
            ({ index: x, 0: { length } }) => `M${x} ${y}h${length}v1H${x}z`,
          ),
        );
        return <path key={cell} d={runs.join('')} className={fill} />;
      }),
    [rows],
  );
  return (
    <svg
      aria-hidden
      viewBox={`0 0 ${columns.length} ${rows.length}`}
      preserveAspectRatio="none"
      shapeRendering="crispEdges"
      className="h-36 w-full cursor-crosshair rounded-md border"
      onClick={({ currentTarget, clientX, clientY }) => {
        const { left, top, width, height } = currentTarget.getBoundingClientRect();
        const row = rows[Math.floor(((clientY - top) / height) * rows.length)];
        const column = columns[Math.floor(((clientX - left) / width) * columns.length)];
        if (row && column) onSelect({ reader: row.key, writer: column.version });
      }}
    >
      {shapes}
      <path
        d={`M0 ${at.row + 0.5}H${columns.length}M${at.column + 0.5} 0V${rows.length}`}
        vectorEffect="non-scaling-stroke"
        className="stroke-ink"
      />
    </svg>
  );
}
