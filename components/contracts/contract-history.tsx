'use client';

import type { ReactNode } from 'react';
import { type Column, DataTable } from '@/components/ui/data-table';
import { Loaded } from '@/components/ui/loaded';
import { ReviewLink } from '@/components/ui/name-links';
import { RelativeTime } from '@/components/ui/relative-time';
import { Section } from '@/components/ui/section';
import { StatusBadge } from '@/components/ui/status-badge';
import type { ApiOutput } from '@/lib/client/api';
import { useApi } from '@/lib/client/use-api';
import { useFilters } from '@/lib/client/use-filters';
import { REVISION_WORDS } from '@/lib/domain/contracts/words';
import type { SubjectProps } from './contract-data';
import { contractFilters } from './contract-filters';
import { TermChanges } from './term-changes';

type Revision = ApiOutput<'GET /api/environments/{env}/subjects/{subject}/contract/revisions'>['rows'][number];

const STATUSES = { 'in-force': 'safe', proposed: 'needs-review', replaced: 'neutral', withdrawn: 'neutral' } as const;

const COLUMNS: Column<Revision>[] = [
  { header: 'Revision', cell: ({ revision }) => revision },
  { header: 'State', cell: ({ state }) => <StatusBadge status={STATUSES[state]}>{REVISION_WORDS[state]}</StatusBadge> },
  {
    header: 'What changed',
    cell: ({ changes, reason }) => (
      <>
        <TermChanges changes={changes} />
        {reason && <p className="wrap-anywhere text-muted">“{reason}”</p>}
      </>
    ),
  },
  { header: 'By', secondary: true, cell: ({ author }) => author },
  { header: 'When', secondary: true, cell: ({ madeAt }) => <RelativeTime at={madeAt} /> },
  {
    header: 'Review',
    secondary: true,
    cell: ({ reviewId }) =>
      reviewId === null ? <span className="text-muted">None needed</span> : <ReviewLink id={reviewId} />,
  },
];

export function ContractHistory({ env, subject }: SubjectProps): ReactNode {
  const { filters, pagingOf } = useFilters(contractFilters);
  const revisions = useApi('GET /api/environments/{env}/subjects/{subject}/contract/revisions', {
    env,
    subject,
    page: filters.page,
  });
  return (
    <Section title="History">
      <Loaded query={revisions}>
        {({ rows, total }) => (
          <DataTable
            label="History"
            rows={rows}
            columns={COLUMNS}
            rowKey={({ revision }) => revision}
            paging={pagingOf(total)}
          />
        )}
      </Loaded>
    </Section>
  );
}
