'use client';

import type { ReactNode } from 'react';
import { DataTable, type Column } from '@/components/ui/data-table';
import { FieldPath } from '@/components/ui/field-path';
import { FieldLink } from '@/components/ui/name-links';
import { Tag } from '@/components/ui/tag';
import { VersionChip } from '@/components/ui/version-chip';
import type { ApiOutput } from '@/lib/client/api';
import { formatNumber } from '@/lib/client/format';
import { Few, Nothing, PlaceLink, PlaceLinks } from './place-links';

type Use = ApiOutput<'GET /api/environments/{env}/services/{service}'>['reads'][number];

const PLACE_COLUMNS: Column<Use>[] = [
  {
    header: 'Version',
    cell: ({ serviceVersion }) =>
      serviceVersion ? <span className="font-mono">{serviceVersion}</span> : <span className="text-muted">Claim</span>,
  },
  {
    header: 'Subject',
    cell: ({ subject }) =>
      subject ? <PlaceLink {...subject} /> : <span className="text-muted">None matches yet</span>,
  },
  { header: 'Topic', secondary: true, cell: (use) => <Topic {...use} /> },
  { header: 'Schema', className: 'whitespace-nowrap', cell: (use) => <SchemaOf {...use} /> },
];

const READ_COLUMNS: Column<Use>[] = [
  ...PLACE_COLUMNS,
  { header: 'Uses', cell: (use) => <Uses {...use} /> },
  {
    header: 'Group',
    secondary: true,
    cell: ({ group }) => (group ? <span className="font-mono">{group}</span> : <Nothing />),
  },
  { header: 'Lag', kind: 'numeric', cell: ({ lag }) => (lag === undefined ? <Nothing /> : formatNumber(lag)) },
  {
    header: 'Dead letters',
    secondary: true,
    cell: ({ deadLetter }) =>
      deadLetter ? <PlaceLink {...deadLetter} /> : <span className="text-muted">None declared</span>,
  },
];

function Topic({ topic, replays, replaysFrom }: Use): ReactNode {
  return (
    <span className="flex flex-wrap items-center gap-x-2">
      {topic ? <PlaceLink {...topic} /> : <span className="text-muted">Outside the log</span>}
      {replaysFrom === undefined ? replays && <Tag>Replays</Tag> : <Tag>Replays from v{replaysFrom}</Tag>}
    </span>
  );
}

function SchemaOf({ version, ownSchema, direction }: Use): ReactNode {
  if (typeof version === 'number') return <VersionChip version={version} />;
  if (version === 'latest') return 'The latest';
  if (ownSchema) return direction === 'read' ? 'Its own' : 'Not registered';
  return <span className="text-muted">{direction === 'read' ? 'The writer’s' : 'Not stated'}</span>;
}

function Uses({ uses, subject, forwardsTo, ownSchema, version }: Use): ReactNode {
  if (forwardsTo.length > 0) {
    return (
      <div className="flex flex-wrap gap-x-1.5">
        <span className="text-muted">Passes all on to</span>
        <PlaceLinks places={forwardsTo} />
      </div>
    );
  }
  if (!uses)
    return (
      <span className="text-muted">{ownSchema || version !== undefined ? 'All of its schema' : 'Not stated'}</span>
    );
  if (uses.length === 0) return <span className="text-muted">No fields</span>;
  return (
    <Few
      limit={4}
      items={uses.map((path) =>
        subject?.exists ? (
          <FieldLink key={path} subject={subject.name} path={path} />
        ) : (
          <FieldPath key={path} path={path} />
        ),
      )}
    />
  );
}

export function ServiceReads({ reads }: { reads: readonly Use[] }): ReactNode {
  return <DataTable label="Reads" rows={reads} columns={READ_COLUMNS} rowKey={(use) => reads.indexOf(use)} />;
}

export function ServiceWrites({ writes }: { writes: readonly Use[] }): ReactNode {
  return <DataTable label="Writes" rows={writes} columns={PLACE_COLUMNS} rowKey={(use) => writes.indexOf(use)} />;
}
