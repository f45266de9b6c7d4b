'use client';

import clsx from 'clsx';
import { Database, Server } from 'lucide-react';
import type { ReactNode } from 'react';
import { Card } from '@/components/ui/card';
import { DescriptionList } from '@/components/ui/description-list';
import { Link } from '@/components/ui/link';
import { Loaded } from '@/components/ui/loaded';
import { Notice } from '@/components/ui/notice';
import { formatCount } from '@/lib/client/format';
import { routes } from '@/lib/client/routes';
import { useApi } from '@/lib/client/use-api';
import { useFilters } from '@/lib/client/use-filters';
import { versionsInWords } from '@/lib/domain/compatibility/direction-words';
import { CELLS, isBrokenCell, type Cell } from '@/lib/domain/compatibility/matrix-cells';
import { modeInWords } from '@/lib/domain/compatibility/modes';
import { partiesInWords } from '@/lib/domain/usage/party-name';
import { CELL_LOOKS } from './cell-looks';
import { cellAt, MatrixGrid, type Matrix } from './matrix-grid';
import { MatrixMap } from './matrix-map';
import { PairReasons } from './pair-reasons';
import { PartyLinks } from './party-links';
import { matrixFilters, type SubjectProps } from './subject-filters';

const FITS_IN_VIEW = 18;

export function MatrixPage({ env, subject }: SubjectProps): ReactNode {
  const { filters, setFilters } = useFilters(matrixFilters);
  const query = useApi('GET /api/environments/{env}/subjects/{subject}/matrix', { env, subject, last: filters.last });
  return (
    <Loaded query={query}>
      {(matrix) => {
        const isChosen = filters.reader !== undefined || filters.writer !== undefined;
        const troubles = liveTroubles(matrix);
        const newest = {
          reader: String(matrix.columns.at(-1)?.version),
          writer: (matrix.columns.at(-2) ?? matrix.columns[0])?.version,
        };
        const selected = isChosen ? { reader: filters.reader, writer: filters.writer } : (troubles[0] ?? newest);
        const row = matrix.rows.find(({ key }) => key === selected.reader);
        const column = matrix.columns.find(({ version }) => version === selected.writer);
        const older = (matrix.columns[0]?.version ?? 1) - 1;
        return (
          <>
            {troubles.length > 0 && (
              <Notice status="needs-review">
                In {formatCount(troubles.length, 'cell')}, a deployed reader can’t read a version that is retained or
                still written. That matters wherever it has yet to pass those records, or replays them.
              </Notice>
            )}
            {matrix.olderVersions > 0 && (
              <Notice action={<Link href={routes.matrix(env, subject, { last: older })}>Show them</Link>}>
                Left out: {formatCount(matrix.olderVersions, 'older version')}.
              </Notice>
            )}
            <Legend matrix={matrix} />
            <div className="grid items-start gap-4 lg:grid-cols-[minmax(0,max-content)_minmax(24rem,1fr)]">
              <MatrixGrid matrix={matrix} selected={selected} onSelect={setFilters} />
              <div className="space-y-4">
                {matrix.columns.length > FITS_IN_VIEW && (
                  <Card title={`All ${matrix.columns.length} versions`}>
                    <MatrixMap
                      matrix={matrix}
                      at={{
                        row: row ? matrix.rows.indexOf(row) : -1,
                        column: column ? matrix.columns.indexOf(column) : -1,
                      }}
                      onSelect={setFilters}
                    />
                  </Card>
                )}
                {row && column ? (
                  <CellCard {...{ env, subject, matrix, row, column }} />
                ) : (
                  <Notice>The matrix has no such cell. Choose one for its reasons and a counterexample.</Notice>
                )}
              </div>
            </div>
          </>
        );
      }}
    </Loaded>
  );
}

/** The cells that matter today: a deployed reader, against a version that is retained or still written. */
function liveTroubles({ rows, columns }: Matrix): { reader: string; writer: number }[] {
  return rows
    .filter(({ readers }) => readers.length > 0)
    .flatMap((row) =>
      columns
        .filter(({ records, writers }, at) => records + writers.length > 0 && isBrokenCell(cellAt(row, at)))
        .map(({ version }) => ({ reader: row.key, writer: version })),
    );
}

interface CellProps extends SubjectProps {
  row: Matrix['rows'][number];
  column: Matrix['columns'][number];
  matrix: Matrix;
}

function CellCard({ env, subject, matrix, row, column }: CellProps): ReactNode {
  const { columns, logIsKnown } = matrix;
  const unreadable = columns.flatMap(({ version }, at) => (isBrokenCell(cellAt(row, at)) ? version : []));
  const input = { env, subject, reader: row.key, writer: column.version };
  const query = useApi('GET /api/environments/{env}/subjects/{subject}/matrix/cell', input);
  const [before, after] = [row.version ?? column.version, column.version].sort((a, b) => a - b);
  return (
    <Card
      title={`Reader ${row.version === null ? partiesInWords(row.readers) : `v${row.version}`}, writer v${column.version}`}
    >
      <div aria-live="polite">
        <Loaded query={query}>
          {(cell) => <PairReasons key={`${cell.names.reader} ${cell.names.writer}`} {...cell} open />}
        </Loaded>
      </div>
      <div className="space-y-3 border-t pt-3">
        <DescriptionList
          items={{
            'This reader can’t read': unreadable.length > 0 && versionsInWords(unreadable),
            'Deployed readers': row.readers.length > 0 ? <PartyLinks parties={row.readers} limit={8} /> : 'None known',
            Retained: column.records > 0 ? formatCount(column.records, 'record') : logIsKnown ? 'Nothing' : 'Not known',
            'Written by': column.writers.length > 0 && <PartyLinks parties={column.writers} limit={8} />,
          }}
        />
        {before !== after && (
          <Link href={routes.diff(env, subject, { before, after })}>
            See what changed from v{before} to v{after}
          </Link>
        )}
      </div>
    </Card>
  );
}

function Legend({ matrix: { mode, rows } }: { matrix: Matrix }): ReactNode {
  const cells = (Object.keys(CELLS) as Cell[]).filter(
    (cell) => cell === 'y' || cell === 'n' || rows.some((row) => row.cells.includes(cell)),
  );
  const entry = (mark: ReactNode, words: string, look?: string) => (
    <li key={words} className="flex items-center gap-1.5">
      <span className={clsx('grid size-5 shrink-0 place-items-center rounded-sm *:size-3.5', look)}>{mark}</span>
      {words}
    </li>
  );
  return (
    <ul aria-label="Key" className="flex flex-wrap gap-x-5 gap-y-1.5 text-muted">
      {cells.map((cell) => {
        const { Icon, text, fill } = CELL_LOOKS[cell];
        return entry(<Icon />, CELLS[cell].meaning, `${text} ${fill}`);
      })}
      {mode !== 'NONE' && entry(null, `Checked in ${modeInWords(mode).toLowerCase()} mode`, 'border-2 border-accent')}
      {entry(<Server />, 'Deployed reader', 'text-accent')}
      {entry(<Database />, 'Retained or still written', 'text-accent')}
    </ul>
  );
}
