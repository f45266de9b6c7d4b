'use client';

import clsx from 'clsx';
import type { ReactNode } from 'react';
import { DataTable, type Column } from '@/components/ui/data-table';
import { Link } from '@/components/ui/link';
import { Loaded } from '@/components/ui/loaded';
import { RelativeTime } from '@/components/ui/relative-time';
import { Section } from '@/components/ui/section';
import { StatusBadge } from '@/components/ui/status-badge';
import { VersionChip } from '@/components/ui/version-chip';
import { DeletionCheck } from '@/components/verdicts/deletion-check';
import type { ApiOutput } from '@/lib/client/api';
import { formatCount, formatNumber } from '@/lib/client/format';
import { routes } from '@/lib/client/routes';
import { useApi } from '@/lib/client/use-api';
import { useFilters } from '@/lib/client/use-filters';
import { readingInWords } from '@/lib/domain/compatibility/direction-words';
import { CELLS, isBrokenCell, type Cell } from '@/lib/domain/compatibility/matrix-cells';
import { CELL_LOOKS } from './cell-looks';
import { PartyLinks } from './party-links';
import { overviewFilters, VERSIONS_PER_PAGE, type SubjectProps } from './subject-filters';

type Version = ApiOutput<'GET /api/environments/{env}/subjects/{subject}/versions'>['rows'][number];

export function Timeline({ env, subject }: SubjectProps): ReactNode {
  const { filters, setFilters } = useFilters(overviewFilters);
  const paging = { page: filters.versionsPage, pageSize: VERSIONS_PER_PAGE };
  const query = useApi('GET /api/environments/{env}/subjects/{subject}/versions', { env, subject, ...paging });

  const direction = (version: number, cell: Cell, reader: number, writer: number) => {
    const { Icon, text } = CELL_LOOKS[cell];
    const words = readingInWords({ reader: `v${reader}`, writer: `v${writer}` }, !isBrokenCell(cell));
    return (
      <Link
        href={routes.matrix(env, subject, { reader, writer })}
        title={cell === 'y' || cell === 'n' ? words : `${words}. ${CELLS[cell].meaning}`}
        className="inline-flex items-center gap-1 rounded-xs whitespace-nowrap hover:underline"
      >
        <Icon className={clsx('size-3.5', text)} />
        <span className="sr-only">{words}: </span>
        {reader === version ? 'Backward' : 'Forward'}
      </Link>
    );
  };

  const columns: Column<Version>[] = [
    { header: 'Version', cell: ({ version, deleted }) => <VersionChip version={version} deleted={deleted} /> },
    { header: 'Registry id', className: 'font-mono text-muted', cell: ({ schemaId }) => schemaId ?? 'none' },
    { header: 'Change', cell: (row) => <Step {...{ env, subject, row }} /> },
    {
      header: 'Compatibility',
      secondary: true,
      cell: ({ version, step }) =>
        step && (
          <span className="flex gap-4">
            {direction(version, step.backward, version, step.from)}
            {direction(version, step.forward, step.from, version)}
          </span>
        ),
    },
    {
      header: 'Deployed readers',
      secondary: true,
      cell: ({ use: { readers } }) =>
        readers.length > 0 ? <PartyLinks parties={readers} limit={2} /> : <span className="text-muted">—</span>,
    },
    {
      header: 'Retained records',
      kind: 'numeric',
      secondary: true,
      cell: ({ use: { records } }) =>
        records > 0 ? (
          formatNumber(records)
        ) : (
          <span className="text-muted">{query.data?.logIsKnown ? 'None' : 'Not known'}</span>
        ),
    },
    {
      header: 'First seen',
      kind: 'numeric',
      secondary: true,
      className: 'text-muted',
      cell: ({ firstSeenAt }) => <RelativeTime at={firstSeenAt} />,
    },
    {
      header: 'Deletion',
      kind: 'actions',
      secondary: true,
      cell: ({ version, deleted }) => !deleted && <DeletionCheck {...{ env, subject, version }} />,
    },
  ];

  return (
    <Section title="Versions" count={query.data?.total}>
      <Loaded query={query}>
        {({ rows, total }) => (
          <DataTable
            label="Versions"
            rows={rows}
            columns={columns}
            rowKey={({ version }) => version}
            paging={{ ...paging, total, onPage: (versionsPage) => setFilters({ versionsPage }) }}
          />
        )}
      </Loaded>
    </Section>
  );
}

function Step({ env, subject, row: { version, step, problem, approval } }: SubjectProps & { row: Version }): ReactNode {
  if (problem !== null) {
    return (
      <span className="wrap-anywhere">
        <StatusBadge status="unknown">Doesn’t parse</StatusBadge> {problem}
      </span>
    );
  }
  if (!step) return <span className="text-muted">First version</span>;
  const counts = (['added', 'removed', 'changed'] as const)
    .filter((kind) => step[kind] > 0)
    .map((kind) => `${formatNumber(step[kind])} ${kind}`);
  return (
    <span className="flex flex-wrap items-center gap-x-2">
      <Link href={routes.diff(env, subject, { before: step.from, after: version })}>
        {counts.join(', ') || 'No field changed'}
      </Link>
      {approval === 'unreviewed' ? (
        <StatusBadge status="needs-review">Unreviewed</StatusBadge>
      ) : (
        step.findings > 0 && (
          <StatusBadge status={approval === 'approved' ? 'safe' : 'needs-review'}>
            {formatCount(step.findings, 'finding')}
            {approval === 'approved' && ', approved'}
          </StatusBadge>
        )
      )}
    </span>
  );
}
