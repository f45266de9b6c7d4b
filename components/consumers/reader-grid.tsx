'use client';

import clsx from 'clsx';
import { Circle, CircleDashed, CircleDot, CircleHelp, Lock, Minus, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { FieldLink, ServiceLink } from '@/components/ui/name-links';
import { Pager, type Paging } from '@/components/ui/pager';
import type { ApiOutput } from '@/lib/client/api';

export type Grid = ApiOutput<'GET /api/environments/{env}/subjects/{subject}/readers'>;
type Kind = Grid['rows'][number]['cells'][number];

const DEPENDS = 'bg-accent-soft font-medium text-accent';
const DOUBTFUL = 'hatched text-unknown';

const CELLS: Record<Kind, { word: string; meaning: string; Icon: LucideIcon; look: string }> = {
  needs: { word: 'Needs', meaning: 'its schema can’t decode a record without it', Icon: Lock, look: DEPENDS },
  uses: { word: 'Uses', meaning: 'its code looks at it', Icon: CircleDot, look: DEPENDS },
  assumed: { word: 'Assumed', meaning: 'its schema has it, and it states no uses', Icon: CircleDashed, look: DEPENDS },
  'may-use': { word: 'May use', meaning: 'it states no schema and no uses', Icon: CircleHelp, look: DOUBTFUL },
  unknown: { word: 'Unknown', meaning: 'we can’t tell which schema it reads with', Icon: CircleHelp, look: DOUBTFUL },
  omits: { word: 'Unused', meaning: 'its uses leaves it out', Icon: Circle, look: 'text-muted' },
  lacks: { word: 'Absent', meaning: 'its schema doesn’t have it', Icon: Minus, look: 'text-muted' },
};

interface Props {
  subject: string;
  grid: Grid;
  fieldPaging: Paging;
  readerPaging: Paging;
}

export function ReaderGrid({
  subject,
  grid: { rows, readers, unclaimedGroups },
  fieldPaging,
  readerPaging,
}: Props): ReactNode {
  const shown = Object.entries(CELLS).filter(([kind]) => rows.some(({ cells }) => cells.some((cell) => cell === kind)));
  return (
    <div className="overflow-hidden rounded-lg border">
      <div
        role="group"
        aria-label="Fields by readers"
        tabIndex={0}
        className="relative max-h-[max(24rem,100dvh-16rem)] overflow-auto -outline-offset-2"
      >
        <table aria-label="Fields by readers" className="w-full border-separate border-spacing-0">
          <thead className="sticky top-0 z-20 bg-subtle text-left text-xs text-muted">
            <tr className="align-bottom *:border-b *:px-3 *:py-1.5 *:font-medium">
              <th scope="col" className="left-0 bg-subtle md:sticky">
                Field
              </th>
              <th scope="col" className="whitespace-nowrap">
                Depend on it
              </th>
              {readers.map((reader) => (
                <th
                  key={`${reader.service} ${reader.serviceVersion}`}
                  scope="col"
                  className="min-w-28 border-l whitespace-nowrap"
                >
                  <ReaderHeading {...reader} />
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map(({ path, cells, dependants, doubtful }) => (
              <tr key={path} className="*:h-9 *:border-b *:px-3 last:*:border-b-0">
                <th scope="row" className="left-0 z-10 bg-canvas text-left font-normal md:sticky">
                  <FieldLink subject={subject} path={path} />
                </th>
                <td className="whitespace-nowrap tabular-nums">
                  {dependants}
                  {doubtful + unclaimedGroups.length > 0 && (
                    <span className="text-muted">, and {doubtful + unclaimedGroups.length} may</span>
                  )}
                </td>
                {cells.map((kind, column) => (
                  <Cell key={column} kind={kind} />
                ))}
              </tr>
            ))}
          </tbody>
        </table>
        {rows.length === 0 && <p className="px-3 py-6 text-center text-muted">No field matches.</p>}
      </div>
      <NamedPager name="Fields" paging={fieldPaging} />
      <NamedPager name="Readers" paging={readerPaging} />
      {shown.length > 0 && (
        <dl className="flex flex-wrap gap-x-5 gap-y-1 border-t px-3 py-2 text-xs text-muted">
          {shown.map(([kind, { word, meaning, Icon }]) => (
            <div key={kind} className="flex items-center gap-1.5">
              <dt className="flex items-center gap-1 font-medium whitespace-nowrap text-ink">
                <Icon className="size-3.5" /> {word}
              </dt>
              <dd>{meaning}</dd>
            </div>
          ))}
        </dl>
      )}
    </div>
  );
}

function ReaderHeading({ service, serviceVersion, countsUntil, via }: Grid['readers'][number]): ReactNode {
  const notes = [serviceVersion ?? 'claim', countsUntil && 'replaced', via && `via ${via.at(-1)}`];
  return (
    <>
      <ServiceLink service={service} />
      <span className="block font-normal">{notes.filter(Boolean).join(' · ')}</span>
    </>
  );
}

function Cell({ kind }: { kind: Kind }): ReactNode {
  const { word, Icon, look } = CELLS[kind];
  return (
    <td className={clsx('border-l', look)}>
      <span className="flex items-center gap-1.5 text-xs whitespace-nowrap">
        <Icon className="size-3.5" /> {word}
      </span>
    </td>
  );
}

function NamedPager({ name, paging }: { name: string; paging: Paging }): ReactNode {
  if (paging.page === 1 && paging.total <= paging.pageSize) return null;
  return (
    <nav aria-label={`Pages of ${name.toLowerCase()}`} className="flex *:last:flex-1">
      <span className="flex items-center border-t pl-3 text-xs font-medium">{name}</span>
      <Pager {...paging} />
    </nav>
  );
}
