'use client';

import { ChevronRight, ChevronsLeft, Download, ScrollText } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button, ButtonLink } from '@/components/ui/button';
import { DataTable, type Column } from '@/components/ui/data-table';
import { EmptyState } from '@/components/ui/empty-state';
import { Loaded } from '@/components/ui/loaded';
import { SubjectLink } from '@/components/ui/name-links';
import { PageHeader } from '@/components/ui/page-header';
import { RelativeTime } from '@/components/ui/relative-time';
import { apiUrl } from '@/lib/client/api';
import { useApi } from '@/lib/client/use-api';
import { useFilters } from '@/lib/client/use-filters';
import { AuditEntry, type Entry } from './audit-entry';
import { auditFilters, auditInput } from './audit-filters';
import { AuditToolbar } from './audit-toolbar';
import { RegistrationsExport } from './registrations-export';
import { VerifyChain } from './verify-chain';

const COLUMNS: Column<Entry>[] = [
  { header: 'No.', kind: 'numeric', secondary: true, className: 'w-px text-muted', cell: ({ sequence }) => sequence },
  { header: 'When', className: 'w-px text-muted', cell: ({ at }) => <RelativeTime at={at} /> },
  { header: 'Actor', secondary: true, cell: ({ actor }) => actor },
  { header: 'What happened', className: 'min-w-40 wrap-anywhere', cell: ({ summary }) => summary },
  { header: 'Environment', secondary: true, className: 'text-muted', cell: ({ env }) => env },
  {
    header: 'Subject',
    secondary: true,
    cell: ({ env, subject }) => (env && subject ? <SubjectLink env={env} subject={subject} /> : subject),
  },
  { header: 'Details', kind: 'actions', cell: (entry) => <AuditEntry entry={entry} /> },
];

export function AuditLog(): ReactNode {
  const { filters, setFilters, clearFilters } = useFilters(auditFilters);
  const entries = useApi('GET /api/audit', auditInput(filters));
  const exports = (['csv', 'json'] as const).map((format) => (
    <ButtonLink
      key={format}
      download
      href={apiUrl('GET /api/audit/export', { ...auditInput({ ...filters, before: undefined }), format })}
    >
      <Download /> Export {format.toUpperCase()}
    </ButtonLink>
  ));
  const pager = (next: number | null) => (
    <div className="flex justify-end gap-2 border-t px-3 py-1.5">
      <Button
        size="sm"
        disabledReason={filters.before === undefined && 'These are the newest entries.'}
        onClick={() => setFilters({ before: null })}
      >
        <ChevronsLeft className="size-3.5" /> Newest
      </Button>
      <Button
        size="sm"
        disabledReason={next === null && 'There are no older entries.'}
        onClick={() => setFilters({ before: next })}
      >
        Older <ChevronRight className="size-3.5" />
      </Button>
    </div>
  );
  return (
    <>
      <PageHeader
        title="Audit log"
        description="Who changed, checked or signed what, in every environment."
        action={
          <>
            <RegistrationsExport filters={filters} />
            {exports}
            <VerifyChain />
          </>
        }
      />
      <AuditToolbar entries={entries.data?.rows ?? []} />
      <Loaded query={entries}>
        {({ rows, next }) => (
          <DataTable
            key={filters.before}
            label="Audit entries"
            rows={rows}
            columns={COLUMNS}
            rowKey={({ sequence }) => sequence}
            onClearFilters={clearFilters}
            empty={<EmptyState icon={ScrollText} title="Nothing has happened yet" />}
            footer={(next !== null || filters.before !== undefined) && pager(next)}
          />
        )}
      </Loaded>
    </>
  );
}
