'use client';

import type { ReactNode } from 'react';
import { type Column, DataTable } from '@/components/ui/data-table';
import { EmptyState } from '@/components/ui/empty-state';
import { Loaded } from '@/components/ui/loaded';
import { FieldLink, SubjectLink } from '@/components/ui/name-links';
import { PageHeader } from '@/components/ui/page-header';
import { SearchBox } from '@/components/ui/search-box';
import { StatusBadge } from '@/components/ui/status-badge';
import { Toolbar } from '@/components/ui/toolbar';
import { apiUrl, type ApiOutput } from '@/lib/client/api';
import { listFilters } from '@/lib/client/filters';
import { formatCount } from '@/lib/client/format';
import { routes } from '@/lib/client/routes';
import { useApi } from '@/lib/client/use-api';
import { useFilters } from '@/lib/client/use-filters';
import { BlockerHistory } from './blocker-history';
import { type DeprecatedField, TargetDate } from './deprecation';
import { ExportLinks } from './export-links';
import { fieldTab } from './field-filters';

type UnusedField = ApiOutput<'GET /api/environments/{env}/fields/unused'>['rows'][number];

const NAMES: Column<{ subject: string; field: string }>[] = [
  { header: 'Field', cell: ({ subject, field }) => <FieldLink subject={subject} path={field} /> },
  { header: 'Subject', cell: ({ subject }) => <SubjectLink subject={subject} /> },
];

const DEPRECATED: Column<DeprecatedField>[] = [
  ...NAMES,
  {
    header: 'Removal',
    cell: ({ state }) =>
      state === 'removed' ? <StatusBadge status="neutral">Removed</StatusBadge> : <StatusBadge status={state} />,
  },
  { header: 'Blocking', kind: 'numeric', cell: ({ blocking }) => blocking },
  { header: 'Unknown', kind: 'numeric', cell: ({ unknown }) => unknown },
  { header: 'Blockers over time', secondary: true, cell: ({ history }) => <BlockerHistory history={history} /> },
  { header: 'Target date', cell: (field) => <TargetDate {...field} /> },
  {
    header: 'Replaced by',
    secondary: true,
    cell: ({ replacement }) => <span className="font-mono">{replacement}</span>,
  },
];

const UNUSED: Column<UnusedField>[] = [
  ...NAMES,
  {
    header: 'Before it can go',
    cell: ({ requiredBy }) =>
      requiredBy === 0 ? (
        <span className="text-muted">No reader’s schema requires it</span>
      ) : (
        `${formatCount(requiredBy, 'reader’s schema still requires', 'readers’ schemas still require')} it`
      ),
  },
];

const keyOf = ({ subject, field }: { subject: string; field: string }) => JSON.stringify([subject, field]);

export function FieldList({ env }: { env: string }): ReactNode {
  const { tab } = useFilters(fieldTab).filters;
  const { filters, setFilters } = useFilters(listFilters);
  const { search } = filters;
  return (
    <>
      <PageHeader
        title="Fields"
        description="The fields that are meant to go, who holds each of them up, and the fields that nobody uses."
        action={
          <ExportLinks
            addressOf={(format) =>
              apiUrl('GET /api/environments/{env}/fields/export', { env, search, list: tab, format })
            }
          />
        }
        tabs={[
          { label: 'Deprecated', href: routes.fields(env), current: tab === 'deprecated' },
          { label: 'Unused', href: routes.fields(env, { tab: 'unused' }), current: tab === 'unused' },
        ]}
      />
      <Toolbar>
        <SearchBox label="Search fields" value={search} onChange={(text) => setFilters({ search: text })} />
      </Toolbar>
      {tab === 'deprecated' ? <Deprecated env={env} /> : <Unused env={env} />}
    </>
  );
}

function Deprecated({ env }: { env: string }): ReactNode {
  const { filters, clearFilters, pagingOf } = useFilters(listFilters);
  const fields = useApi('GET /api/environments/{env}/fields/deprecated', { env, ...filters });
  const empty = (
    <EmptyState title="No field is deprecated" command="readership deprecate SUBJECT FIELD --by DATE">
      Deprecate a field on its page or with this command, and its blockers are followed here.
    </EmptyState>
  );
  return (
    <Loaded query={fields}>
      {({ rows, total }) => (
        <DataTable
          label="Deprecated fields"
          rows={rows}
          columns={DEPRECATED}
          rowKey={keyOf}
          paging={pagingOf(total)}
          onClearFilters={clearFilters}
          empty={empty}
        />
      )}
    </Loaded>
  );
}

function Unused({ env }: { env: string }): ReactNode {
  const { filters, clearFilters, pagingOf } = useFilters(listFilters);
  const fields = useApi('GET /api/environments/{env}/fields/unused', { env, ...filters });
  const empty = (
    <EmptyState title="No field is known to be unused" command="readership scan src">
      A field shows here once every reader of its subject is known, and none lists it among its uses.
    </EmptyState>
  );
  return (
    <Loaded query={fields}>
      {({ rows, total }) => (
        <DataTable
          label="Unused fields"
          rows={rows}
          columns={UNUSED}
          rowKey={keyOf}
          paging={pagingOf(total)}
          onClearFilters={clearFilters}
          empty={empty}
        />
      )}
    </Loaded>
  );
}
