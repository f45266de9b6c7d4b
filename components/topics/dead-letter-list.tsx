'use client';

import { MailX } from 'lucide-react';
import type { ReactNode } from 'react';
import { Nothing } from '@/components/consumers/place-links';
import { type Column, DataTable } from '@/components/ui/data-table';
import { EmptyState } from '@/components/ui/empty-state';
import { Loaded } from '@/components/ui/loaded';
import { ServiceLink, TopicLink } from '@/components/ui/name-links';
import { RelativeTime, useNow } from '@/components/ui/relative-time';
import { Section } from '@/components/ui/section';
import { StatusBadge } from '@/components/ui/status-badge';
import type { ApiOutput } from '@/lib/client/api';
import { formatNumber } from '@/lib/client/format';
import { useApi } from '@/lib/client/use-api';
import { useFilters } from '@/lib/client/use-filters';
import { DEAD_LETTER_WORDS } from '@/lib/domain/topics/words';
import { pageFilter, type TopicPlace } from './topic-filters';

type Route = ApiOutput<'GET /api/environments/{env}/topics/{topic}/dead-letters'>['rows'][number];

const DAY_MS = 86_400_000;

const COLUMNS: Column<Route>[] = [
  {
    header: 'Reader',
    cell: ({ service, serviceVersions }) => (
      <>
        <ServiceLink service={service} /> <span className="font-mono text-muted">{serviceVersions.join(', ')}</span>
      </>
    ),
  },
  {
    header: 'Group',
    secondary: true,
    cell: ({ group }) => (group === null ? <Nothing /> : <span className="font-mono">{group}</span>),
  },
  { header: 'Dead-letter topic', cell: (route) => <Destination {...route} /> },
  { header: 'Depth', kind: 'numeric', cell: ({ depth }) => (depth === null ? <Nothing /> : formatNumber(depth)) },
  { header: 'Growth', cell: ({ depth, watch }) => (depth !== null && watch ? <Growth {...watch} /> : <Nothing />) },
];

function Destination({ deadLetter, state }: Route): ReactNode {
  if (deadLetter === null) return <StatusBadge status="needs-review">{DEAD_LETTER_WORDS[state]}</StatusBadge>;
  return (
    <span className="inline-flex flex-wrap items-center gap-2">
      {state === 'missing' ? <span className="font-mono">{deadLetter}</span> : <TopicLink topic={deadLetter} />}
      {state !== 'found' && <StatusBadge status="unknown">{DEAD_LETTER_WORDS[state]}</StatusBadge>}
    </span>
  );
}

export function Growth({ growth, since }: { growth: number; since: string }): ReactNode {
  const isWholeDay = useNow() - Date.parse(since) >= DAY_MS;
  return (
    <span className={growth > 0 ? 'font-medium' : 'text-muted'}>
      {growth > 0 ? `${formatNumber(growth)} more` : 'None added'}{' '}
      {isWholeDay ? (
        'in the last day'
      ) : (
        <>
          since first seen <RelativeTime at={since} />
        </>
      )}
    </span>
  );
}

export function DeadLetterList({ place }: { place: TopicPlace }): ReactNode {
  const { filters, pagingOf } = useFilters(pageFilter);
  return (
    <Section
      title="Where readers send what they can’t handle"
      description={
        <>
          A reader with no dead-letter topic stalls on a poison record, or drops it. Its manifest names one with{' '}
          <code>deadLetter</code>.
        </>
      }
    >
      <Loaded query={useApi('GET /api/environments/{env}/topics/{topic}/dead-letters', { ...place, ...filters })}>
        {({ rows, total }) => (
          <DataTable
            label="Dead-letter topics"
            rows={rows}
            columns={COLUMNS}
            rowKey={({ service, group, deadLetter }) => JSON.stringify([service, group, deadLetter])}
            paging={pagingOf(total)}
            empty={
              <EmptyState
                icon={MailX}
                title="No deployed service reads this topic"
                command="readership record-deployment --version VERSION"
              >
                Readers show here once their pipelines record a manifest.
              </EmptyState>
            }
          />
        )}
      </Loaded>
    </Section>
  );
}
