'use client';

import { CircleCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { DataTable, type Column } from '@/components/ui/data-table';
import { EmptyState } from '@/components/ui/empty-state';
import { Loaded } from '@/components/ui/loaded';
import { ServiceLink } from '@/components/ui/name-links';
import { useApi } from '@/lib/client/use-api';
import { useFilters } from '@/lib/client/use-filters';
import type { Disagreement } from '@/lib/domain/inventory/find-disagreements';
import { pageFilter } from './consumer-filters';

export const DISAGREEMENT_COLUMNS: Column<Disagreement>[] = [
  { header: 'Group', className: 'font-mono', cell: ({ group }) => group },
  { header: 'Declared', cell: ({ declared }) => declared },
  { header: 'Seen', className: 'font-medium', cell: ({ seen }) => seen },
  { header: 'Next step', secondary: true, className: 'text-muted', cell: ({ nextStep }) => nextStep },
];

export function DisagreementList({ env }: { env: string }): ReactNode {
  const { filters, pagingOf } = useFilters(pageFilter);
  return (
    <Loaded query={useApi('GET /api/environments/{env}/disagreements', { env, ...filters })}>
      {({ rows, total }) => (
        <DataTable
          label="Disagreements"
          rows={rows}
          columns={[
            { header: 'Service', cell: ({ service }) => <ServiceLink service={service} /> },
            ...DISAGREEMENT_COLUMNS,
          ]}
          rowKey={(row) => JSON.stringify(row)}
          paging={pagingOf(total)}
          empty={
            <EmptyState icon={CircleCheck} title="Nothing disagrees">
              This lists groups that read topics which their manifests leave out, groups that are declared and not
              found, and versions that run without being recorded.
            </EmptyState>
          }
        />
      )}
    </Loaded>
  );
}
