'use client';

import clsx from 'clsx';
import { Database, Server, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { DescriptionList } from '@/components/ui/description-list';
import { Link } from '@/components/ui/link';
import { Loaded } from '@/components/ui/loaded';
import { Notice } from '@/components/ui/notice';
import { formatCount } from '@/lib/client/format';
import { routes } from '@/lib/client/routes';
import { useApi } from '@/lib/client/use-api';
import { useFilters } from '@/lib/client/use-filters';
import { CELLS, isReadableCell, type Cell } from '@/lib/domain/compatibility/matrix-cells';
import { modeInWords, modePromise } from '@/lib/domain/compatibility/modes';
import { listInWords } from '@/lib/domain/diff/differences';
import { CELL_LOOKS } from './cell-looks';
import { cellAt, MatrixGrid, type Matrix } from './matrix-grid';
import { PairReasons } from './pair-reasons';
import { matrixFilters, type SubjectProps } from './subject-filters';

export function MatrixPage({ env, subject }: SubjectProps): ReactNode {
  const { filters, setFilters } = useFilters(matrixFilters);
  const query = useApi('GET /api/environments/{env}/subjects/{subject}/matrix', { env, subject, last: filters.last });
  return (
    <Loaded query={query}>
      {(matrix) => {
        const row = matrix.rows.find(({ key }) => key === filters.reader);
        const column = matrix.columns.find(({ version }) => version === filters.writer);
        const older = (matrix.columns[0]?.version ?? 1) - 1;
        return (
          <>
            <Summary matrix={matrix} />
            {matrix.olderVersions > 0 && (
              <Notice action={<Link href={routes.matrix(env, subject, { last: older })}>Show them</Link>}>
                Left out: {formatCount(matrix.olderVersions, 'older version')}.
              </Notice>
            )}
            <div className="grid items-start gap-4 lg:grid-cols-[minmax(0,1fr)_24rem]">
              <MatrixGrid
                matrix={matrix}
                selected={{ reader: filters.reader, writer: filters.writer }}
                onSelect={setFilters}
              />
              <div className="space-y-4">
                {row && column && (
                  <CellCard
                    {...{ env, subject, row, column }}
                    logIsKnown={matrix.logIsKnown}
                    onClose={() => setFilters({ reader: null, writer: null })}
                  />
                )}
                <Legend matrix={matrix} />
              </div>
            </div>
          </>
        );
      }}
    </Loaded>
  );
}

/** The cells that matter today: a deployed reader, against a version that is retained or still written. */
function Summary({ matrix: { rows, columns } }: { matrix: Matrix }): ReactNode {
  const live = rows
    .filter(({ readers }) => readers.length > 0)
    .flatMap((row) =>
      columns.flatMap(({ records, writers }, at) => (records + writers.length > 0 ? cellAt(row, at) : [])),
    );
  const failing = live.filter((cell) => !isReadableCell(cell)).length;
  if (failing === 0) return null;
  return (
    <Notice status="needs-review">
      In {formatCount(failing, 'cell')}, a deployed reader can’t read a version that is retained or still written. That
      matters if it is behind those records, or replays.
    </Notice>
  );
}

interface CellProps extends SubjectProps {
  row: Matrix['rows'][number];
  column: Matrix['columns'][number];
  logIsKnown: boolean;
  onClose: () => void;
}

function CellCard({ env, subject, row, column, logIsKnown, onClose }: CellProps): ReactNode {
  const input = { env, subject, reader: row.key, writer: column.version };
  const query = useApi('GET /api/environments/{env}/subjects/{subject}/matrix/cell', input);
  const [before, after] = [row.version ?? column.version, column.version].sort((a, b) => a - b);
  return (
    <Card
      title={`Reader ${row.version === null ? row.readers[0] : `v${row.version}`}, writer v${column.version}`}
      action={
        <Button variant="ghost" size="icon" aria-label="Close" onClick={onClose}>
          <X />
        </Button>
      }
    >
      <div aria-live="polite">
        <Loaded query={query}>{(cell) => <PairReasons {...cell} open />}</Loaded>
      </div>
      <div className="space-y-3 border-t pt-3">
        <DescriptionList
          items={{
            'Deployed readers': listInWords(row.readers) || 'None known',
            Retained: column.records > 0 ? formatCount(column.records, 'record') : logIsKnown ? 'Nothing' : 'Not known',
            'Written by': column.writers.length > 0 && listInWords(column.writers),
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
    <li key={words} className="flex gap-2.5">
      <span className={clsx('grid size-5 shrink-0 place-items-center rounded-sm *:size-3.5', look)}>{mark}</span>
      {words}
    </li>
  );
  return (
    <Card title="How to read it">
      <ul className="space-y-2">
        {cells.map((cell) => {
          const { Icon, text, fill } = CELL_LOOKS[cell];
          return entry(<Icon />, CELLS[cell].meaning, `${text} ${fill}`);
        })}
        {entry(
          null,
          mode === 'NONE'
            ? 'Nothing is outlined: the registry checks no cell'
            : `What ${modeInWords(mode).toLowerCase()} mode checks: ${modePromise(mode)}`,
          'border-2 border-accent',
        )}
        {entry(<Server />, 'A deployed service reads with this schema', 'text-accent')}
        {entry(<Database />, 'Records of this version are retained, or it is still written', 'text-accent')}
      </ul>
      <p className="text-muted">
        Choose a cell for its reasons and a counterexample. Arrow keys move, and Enter opens.
      </p>
    </Card>
  );
}
