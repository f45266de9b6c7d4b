'use client';

import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { ButtonLink } from '@/components/ui/button';
import { DataTable, type Column } from '@/components/ui/data-table';
import { EmptyState } from '@/components/ui/empty-state';
import { Select } from '@/components/ui/fields';
import { Loaded } from '@/components/ui/loaded';
import { SubjectLink } from '@/components/ui/name-links';
import { PageHeader } from '@/components/ui/page-header';
import { RelativeTime } from '@/components/ui/relative-time';
import { SearchBox } from '@/components/ui/search-box';
import { StatusBadge } from '@/components/ui/status-badge';
import { Toolbar } from '@/components/ui/toolbar';
import { VersionChip } from '@/components/ui/version-chip';
import { apiUrl, type ApiOutput } from '@/lib/client/api';
import { formatNumber } from '@/lib/client/format';
import { useApi } from '@/lib/client/use-api';
import { useFilters } from '@/lib/client/use-filters';
import { modeInWords, MODES } from '@/lib/domain/compatibility/modes';
import { FORMAT_WORDS } from '@/lib/domain/formats/format-words';
import type { SubjectState } from '@/lib/domain/schema/subject-states';
import { subjectFilters } from './subject-filters';

type Subject = ApiOutput<'GET /api/environments/{env}/subjects'>['rows'][number];

const STATE_WORDS: Record<SubjectState, string> = {
  active: 'Active',
  unreviewed: 'Has an unreviewed version',
  unreadable: 'Doesn’t parse',
  unowned: 'No owner',
  deleted: 'Deleted',
};

const COLUMNS: Column<Subject>[] = [
  {
    header: 'Subject',
    cell: ({ name, deleted, problem, unreviewed }) => (
      <span className="flex flex-wrap items-center gap-x-2 wrap-anywhere">
        <SubjectLink subject={name} />
        {unreviewed && <StatusBadge status="needs-review">Unreviewed</StatusBadge>}
        {problem !== null && <StatusBadge status="unknown">{STATE_WORDS.unreadable}</StatusBadge>}
        {deleted && <StatusBadge status="neutral">{STATE_WORDS.deleted}</StatusBadge>}
      </span>
    ),
  },
  { header: 'Latest', cell: ({ latestVersion }) => <VersionChip version={latestVersion} /> },
  { header: 'Format', secondary: true, cell: ({ format }) => FORMAT_WORDS[format] },
  { header: 'Mode', secondary: true, cell: ({ mode }) => modeInWords(mode) },
  { header: 'Owner', secondary: true, cell: ({ owner }) => owner ?? <span className="text-muted">None</span> },
  { header: 'Versions', kind: 'numeric', secondary: true, cell: ({ versionCount }) => formatNumber(versionCount) },
  { header: 'Changed', kind: 'numeric', className: 'text-muted', cell: (row) => <RelativeTime at={row.changedAt} /> },
];

export function SubjectList({ env }: { env: string }): ReactNode {
  const { filters, setFilters, clearFilters, pagingOf } = useFilters(subjectFilters);
  const subjects = useApi('GET /api/environments/{env}/subjects', { env, ...filters });
  const choices = {
    format: FORMAT_WORDS,
    mode: Object.fromEntries(MODES.map((mode) => [mode, modeInWords(mode)])),
    owner: Object.fromEntries((subjects.data?.owners ?? []).map((owner) => [owner, owner])),
    state: STATE_WORDS,
  };
  return (
    <>
      <PageHeader
        title="Subjects"
        description="Every schema in the registry, with its history and who reads it."
        action={
          <ButtonLink download href={apiUrl('GET /api/environments/{env}/asyncapi', { env })}>
            <Download /> AsyncAPI
          </ButtonLink>
        }
      />
      <Toolbar>
        <SearchBox
          label="Search subjects, fields and docs"
          value={filters.search}
          onChange={(search) => setFilters({ search })}
        />
        {(['format', 'mode', 'owner', 'state'] as const).map((name) => (
          <Select
            key={name}
            hideLabel
            label={`Filter by ${name}`}
            className="w-36"
            value={filters[name] ?? ''}
            options={[
              { value: '', label: `Any ${name}` },
              ...Object.entries(choices[name]).map(([value, label]) => ({ value, label })),
            ]}
            onChange={(event) => setFilters({ [name]: event.target.value })}
          />
        ))}
      </Toolbar>
      <Loaded query={subjects}>
        {({ rows, total }) => (
          <DataTable
            label="Subjects"
            rows={rows}
            columns={COLUMNS}
            rowKey={({ name }) => name}
            paging={pagingOf(total)}
            onClearFilters={clearFilters}
            empty={
              <EmptyState title="No subjects yet" command="readership sync --wait">
                Subjects appear once the registry has been read. This reads it now, and says what went wrong if it
                can’t.
              </EmptyState>
            }
          />
        )}
      </Loaded>
    </>
  );
}
