'use client';

import type { ReactNode } from 'react';
import { Link } from '@/components/ui/link';
import { Loaded } from '@/components/ui/loaded';
import { FieldLink, ServiceLink, SubjectLink } from '@/components/ui/name-links';
import { Pager } from '@/components/ui/pager';
import { RelativeTime } from '@/components/ui/relative-time';
import { TargetDate } from '@/components/verdicts/deprecation';
import { formatCount } from '@/lib/client/format';
import { routes } from '@/lib/client/routes';
import { useApi } from '@/lib/client/use-api';
import { useFilters } from '@/lib/client/use-filters';
import { QUEUE, troubleFilters } from './overview-inputs';
import { Queue, QueueItem } from './queue';

export function WaitingReviews({ env }: { env: string }): ReactNode {
  const waiting = useApi('GET /api/environments/{env}/reviews', { env, view: 'waiting', ...QUEUE });
  const open = useApi('GET /api/environments/{env}/reviews', { env, state: 'open', pageSize: 1 }).data?.total ?? 0;
  const others = (
    <Link href={routes.reviews(env, { view: 'all', state: 'open' })}>
      {formatCount(open, 'open review waits', 'open reviews wait')} for others
    </Link>
  );
  return (
    <Loaded query={waiting}>
      {({ rows, total }) => (
        <Queue
          title="Waiting for me"
          total={total}
          quiet={<>No review needs a sign-off from you. {open > 0 && <>{others}.</>}</>}
          more={{ label: 'Reviews', href: routes.reviews(env) }}
        >
          {rows.map(({ id, title, subject, origin, waitingFor, openedAt }) => (
            <QueueItem
              key={id}
              status="needs-review"
              title={<Link href={routes.review(env, id)}>{title}</Link>}
              aside={<RelativeTime at={openedAt} />}
            >
              <SubjectLink subject={subject} />
              {origin === 'unreviewed' && ', registered without review'}. Waits for{' '}
              {waitingFor.map((team) => team || 'any approver').join(', ')}.
            </QueueItem>
          ))}
        </Queue>
      )}
    </Loaded>
  );
}

export function Troubles({ env }: { env: string }): ReactNode {
  const { filters, pagingOf } = useFilters(troubleFilters);
  return (
    <Loaded query={useApi('GET /api/environments/{env}/troubles', { env, ...filters, ...QUEUE })}>
      {({ rows, total }) => (
        <Queue
          title="Heading for trouble"
          total={total}
          quiet="No deployed reader is known to have a record ahead that it can’t read."
          footer={<Pager {...pagingOf(total)} {...QUEUE} />}
        >
          {rows.map(({ id, service, serviceVersion, subject, since, reasons: [first, ...others] }) => (
            <QueueItem
              key={id}
              status="blocked"
              title={
                <>
                  <ServiceLink service={service} /> {serviceVersion} will fail on <SubjectLink subject={subject} />
                </>
              }
              aside={<RelativeTime at={since} />}
            >
              <p className="text-ink">{first?.problem}</p>
              <p>{first?.nextStep}</p>
              {others.length > 0 && (
                <Link href={routes.service(env, service)}>{formatCount(others.length, 'more reason')}</Link>
              )}
            </QueueItem>
          ))}
        </Queue>
      )}
    </Loaded>
  );
}

export function HeldRemovals({ env }: { env: string }): ReactNode {
  return (
    <Loaded query={useApi('GET /api/environments/{env}/fields/deprecated', { env, held: true, ...QUEUE })}>
      {({ rows, total }) => (
        <Queue
          title="Removals blocked"
          total={total}
          quiet="No deprecated field is held up."
          more={{ label: 'Fields', href: routes.fields(env) }}
        >
          {rows.map((row) => (
            <QueueItem
              key={`${row.subject} ${row.field}`}
              status={row.state === 'blocked' ? 'blocked' : 'unknown'}
              title={
                <>
                  <FieldLink subject={row.subject} path={row.field} /> in <SubjectLink subject={row.subject} />
                </>
              }
              aside={row.targetDate !== null && <TargetDate {...row} />}
            >
              {describeHold(row)}
            </QueueItem>
          ))}
        </Queue>
      )}
    </Loaded>
  );
}

function describeHold({ blocking, unknown }: { blocking: number; unknown: number }): string {
  const parts = [
    ...(blocking > 0 ? [`${formatCount(blocking, 'reader blocks', 'readers block')} it`] : []),
    ...(unknown > 0 ? [`${formatCount(unknown, 'reader is', 'readers are')} unknown`] : []),
  ];
  return `${parts.join(', and ') || 'Evidence is missing'}.`;
}
