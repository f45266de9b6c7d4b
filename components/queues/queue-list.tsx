'use client';

import { Inbox } from 'lucide-react';
import type { ReactNode } from 'react';
import { Few } from '@/components/consumers/place-links';
import { Growth } from '@/components/topics/dead-letter-list';
import { pageFilter, type TopicPlace } from '@/components/topics/topic-filters';
import { Members, Owner } from '@/components/topics/topic-groups';
import { type Column, DataTable } from '@/components/ui/data-table';
import { EmptyState } from '@/components/ui/empty-state';
import { Loaded } from '@/components/ui/loaded';
import { SubjectLink } from '@/components/ui/name-links';
import { RelativeTime } from '@/components/ui/relative-time';
import { Section } from '@/components/ui/section';
import { StatusBadge } from '@/components/ui/status-badge';
import { Tag } from '@/components/ui/tag';
import type { ApiOutput } from '@/lib/client/api';
import { formatCount } from '@/lib/client/format';
import { useApi } from '@/lib/client/use-api';
import { useFilters } from '@/lib/client/use-filters';
import { DEAD_LETTER_STATES, exchangeName } from '@/lib/domain/queues/words';

type Queue = ApiOutput<'GET /api/environments/{env}/topics/{topic}/queues'>['rows'][number];

export function QueueList({ place }: { place: TopicPlace }): ReactNode {
  const { filters, pagingOf } = useFilters(pageFilter);
  const queues = useApi('GET /api/environments/{env}/topics/{topic}/queues', { ...place, ...filters });
  const columns: Column<Queue>[] = [
    { header: 'Queue', className: 'w-1/5', cell: (queue) => <Name {...queue} /> },
    { header: 'Owner', cell: (queue) => <Owner env={place.env} group={queue} /> },
    { header: 'Members', secondary: true, cell: (queue) => <Members {...queue} /> },
    { header: 'Backlog', className: 'whitespace-nowrap', cell: (queue) => <Backlog {...queue} /> },
    { header: 'Dead letters', className: 'w-1/3', cell: (queue) => <DeadLetters {...queue.deadLetters} /> },
  ];
  return (
    <Section
      title="Queues"
      count={queues.data?.total}
      description="An exchange retains nothing, and a queue can’t be looked into. A backlog may hold any version that has been current since its queue was last seen empty."
    >
      <Loaded query={queues}>
        {({ rows, total }) => (
          <DataTable
            label="Queues"
            rows={rows}
            columns={columns}
            rowKey={({ name }) => name}
            paging={pagingOf(total)}
            empty={
              <EmptyState icon={Inbox} title="No queue gets its subjects’ messages">
                A queue shows here at the first sync after it is bound. A stream is a topic of its own.
              </EmptyState>
            }
          />
        )}
      </Loaded>
    </Section>
  );
}

function Name({ name, type, subjects }: Queue): ReactNode {
  return (
    <>
      <span className="font-mono wrap-anywhere">{name}</span> <Tag>{type}</Tag>
      <div className="text-xs">
        <Few
          items={subjects.map((subject) => (
            <SubjectLink key={subject} subject={subject} />
          ))}
        />
      </div>
    </>
  );
}

function Backlog({ depth, emptyAt }: Queue): ReactNode {
  if (depth === 0) return <span className="text-muted">Empty</span>;
  return (
    <>
      {depth === null ? <StatusBadge status="unknown">Can’t be counted</StatusBadge> : formatCount(depth, 'message')}
      <p className="text-xs text-muted">
        {emptyAt === null ? (
          'Never seen empty'
        ) : (
          <>
            May date back to <RelativeTime at={emptyAt} />
          </>
        )}
      </p>
    </>
  );
}

function DeadLetters({ state, exchange, queues }: Queue['deadLetters']): ReactNode {
  return (
    <>
      <span className="flex flex-wrap items-center gap-2">
        {exchange !== null && <span className="font-mono wrap-anywhere">{exchangeName(exchange)}</span>}
        {state !== 'routed' && <StatusBadge status="needs-review">{DEAD_LETTER_STATES[state]}</StatusBadge>}
      </span>
      {queues.map(({ name, depth, returns, watch }) => (
        <p key={name} className="text-xs">
          <span className="font-mono wrap-anywhere">{name}</span>
          {depth !== null && ` holds ${formatCount(depth, 'message')}`}
          {returns && ', and sends them back'}. {watch && <Growth {...watch} />}
        </p>
      ))}
    </>
  );
}
