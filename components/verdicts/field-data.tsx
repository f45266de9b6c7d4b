'use client';

import type { ReactNode } from 'react';
import { DataTable } from '@/components/ui/data-table';
import { ServiceLink, TopicLink } from '@/components/ui/name-links';
import { Notice } from '@/components/ui/notice';
import { Section } from '@/components/ui/section';
import { Tag } from '@/components/ui/tag';
import { VersionChip } from '@/components/ui/version-chip';
import type { ApiOutput } from '@/lib/client/api';
import { formatDay, formatNumber } from '@/lib/client/format';

type Audit = ApiOutput<'GET /api/environments/{env}/subjects/{subject}/fields/{path}'>;

function Nothing({ children }: { children: ReactNode }): ReactNode {
  return <p className="px-3 py-2.5 text-muted">{children}</p>;
}

export function Producers({ producers }: Pick<Audit, 'producers'>): ReactNode {
  return (
    <Section title="Producers">
      <DataTable
        label="Producers"
        rows={producers}
        rowKey={(producer) => producers.indexOf(producer)}
        empty={<Nothing>No deployed service declares that it writes this subject.</Nothing>}
        columns={[
          {
            header: 'Producer',
            cell: ({ service, serviceVersion, countsUntil }) => (
              <span className="font-mono">
                <ServiceLink service={service} /> {serviceVersion} {countsUntil && <Tag>Replaced</Tag>}
              </span>
            ),
          },
          { header: 'Team', secondary: true, cell: ({ team }) => team },
          {
            header: 'Schema',
            cell: ({ version, writesField }) =>
              version !== undefined ? (
                <VersionChip version={version} />
              ) : writesField === undefined ? (
                'Not known'
              ) : (
                'Not registered'
              ),
          },
          {
            header: 'Writes this field',
            cell: ({ writesField }) => (writesField === undefined ? 'Not known' : writesField ? 'Yes' : 'No'),
          },
        ]}
      />
    </Section>
  );
}

const ENDINGS: Partial<Record<string, string>> = { never: 'Never by waiting', unknown: 'Not known' };

export function RetainedData({
  retained,
  retainedIsComplete,
}: Pick<Audit, 'retained' | 'retainedIsComplete'>): ReactNode {
  return (
    <Section title="Retained data that holds it">
      {!retainedIsComplete && (
        <Notice status="unknown">Some records are unread or unresolved, so there may be more.</Notice>
      )}
      <DataTable
        label="Retained data"
        rows={retained}
        rowKey={(each) => retained.indexOf(each)}
        empty={<Nothing>No record that has been read holds this field.</Nothing>}
        columns={[
          { header: 'Topic', cell: ({ topic }) => <TopicLink topic={topic} /> },
          { header: 'Version', cell: ({ version }) => <VersionChip version={version} /> },
          { header: 'Records', kind: 'numeric', cell: ({ count }) => formatNumber(count) },
          { header: 'Gone at the earliest', cell: ({ goneAt }) => ENDINGS[goneAt] ?? formatDay(goneAt) },
        ]}
      />
    </Section>
  );
}
