'use client';

import { Boxes } from 'lucide-react';
import type { ReactNode } from 'react';
import { DataTable, type Column } from '@/components/ui/data-table';
import { EmptyState } from '@/components/ui/empty-state';
import { Select } from '@/components/ui/fields';
import { Link } from '@/components/ui/link';
import { Loaded } from '@/components/ui/loaded';
import { ServiceLink } from '@/components/ui/name-links';
import { RelativeTime } from '@/components/ui/relative-time';
import { SearchBox } from '@/components/ui/search-box';
import { Tag } from '@/components/ui/tag';
import { Toolbar } from '@/components/ui/toolbar';
import type { ApiOutput } from '@/lib/client/api';
import { routes } from '@/lib/client/routes';
import { useApi } from '@/lib/client/use-api';
import { useFilters } from '@/lib/client/use-filters';
import { serviceFilters } from './consumer-filters';
import { Few, Nothing, PlaceLinks } from './place-links';

type Service = ApiOutput<'GET /api/environments/{env}/services'>['rows'][number];

const COLUMNS: Column<Service>[] = [
  { header: 'Service', cell: ({ name }) => <ServiceLink service={name} /> },
  { header: 'Team', cell: ({ team }) => team ?? <Nothing /> },
  { header: 'Running', cell: (service) => <Running {...service} /> },
  { header: 'Reads', secondary: true, cell: ({ reads }) => <PlaceLinks places={reads} /> },
  { header: 'Writes', secondary: true, cell: ({ writes }) => <PlaceLinks places={writes} /> },
  {
    header: 'Since',
    secondary: true,
    className: 'text-muted',
    cell: ({ changedAt }) => (changedAt ? <RelativeTime at={changedAt} /> : <Nothing />),
  },
];

function Running({ versions, claimedGroups }: Service): ReactNode {
  if (versions.length === 0)
    return claimedGroups.length > 0 ? (
      <Tag>Claimed, no manifest</Tag>
    ) : (
      <span className="text-muted">Not deployed</span>
    );
  const items = versions.map(({ version, replaced }) => (
    <span key={version} className={replaced ? 'text-muted' : undefined}>
      <span className="font-mono wrap-anywhere">{version}</span>
      {replaced && <span className="text-xs"> replaced</span>}
    </span>
  ));
  return <Few items={items} limit={2} />;
}

export function ServiceList({ env }: { env: string }): ReactNode {
  const { filters, setFilters, clearFilters, pagingOf } = useFilters(serviceFilters);
  const services = useApi('GET /api/environments/{env}/services', { env, ...filters });
  return (
    <>
      <Toolbar>
        <SearchBox label="Search services" value={filters.search} onChange={(search) => setFilters({ search })} />
        <Select
          label="Team"
          hideLabel
          options={[{ value: '', label: 'All teams' }, ...(services.data?.teams ?? [])]}
          value={filters.team ?? ''}
          onChange={(event) => setFilters({ team: event.target.value })}
        />
      </Toolbar>
      <Loaded query={services}>
        {({ rows, total }) => (
          <DataTable
            label="Services"
            rows={rows}
            columns={COLUMNS}
            rowKey={({ name }) => name}
            paging={pagingOf(total)}
            onClearFilters={clearFilters}
            empty={
              <EmptyState
                icon={Boxes}
                title="No consumers yet"
                command="readership init && readership record-deployment --version 1.0.0"
              >
                Run this in a service’s repository, or start with no manifest by{' '}
                <Link className="link underline" href={routes.consumers(env, { tab: 'groups' })}>
                  claiming the groups that were found
                </Link>
                .
              </EmptyState>
            }
          />
        )}
      </Loaded>
    </>
  );
}
