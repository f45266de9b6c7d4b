'use client';

import type { ReactNode } from 'react';
import { Few } from '@/components/consumers/place-links';
import { type Column, DataTable } from '@/components/ui/data-table';
import { Loaded } from '@/components/ui/loaded';
import { Section } from '@/components/ui/section';
import { StatusBadge } from '@/components/ui/status-badge';
import { Tag } from '@/components/ui/tag';
import { VerdictBanner } from '@/components/ui/verdict-banner';
import type { ApiOutput } from '@/lib/client/api';
import { formatCount, formatNumber } from '@/lib/client/format';
import { useApi } from '@/lib/client/use-api';
import { useFilters } from '@/lib/client/use-filters';
import { FRAMING_WORDS } from '@/lib/domain/topics/record-kind';
import { pageFilter, type TopicPlace } from './topic-filters';

type Poison = ApiOutput<'GET /api/environments/{env}/topics/{topic}/poison'>;

const GROUPS: Column<Poison['groups'][number]>[] = [
  { header: 'Group', cell: ({ name }) => <span className="font-mono wrap-anywhere">{name}</span> },
  {
    header: 'State',
    cell: ({ stuck }) => (
      <StatusBadge status={stuck ? 'blocked' : 'needs-review'}>{stuck ? 'Seems stuck' : 'Will meet it'}</StatusBadge>
    ),
  },
  { header: 'Partition', kind: 'numeric', cell: ({ partition }) => partition },
  { header: 'Offset', kind: 'numeric', cell: ({ offset }) => formatNumber(offset) },
];

const RECORDS: Column<Poison['rows'][number]>[] = [
  { header: 'Partition', className: 'w-24 tabular-nums', cell: ({ partition }) => partition },
  {
    header: 'Offset',
    className: 'tabular-nums',
    cell: ({ firstOffset, lastOffset, count, exact }) =>
      firstOffset === lastOffset
        ? formatNumber(firstOffset)
        : `${exact ? '' : 'At most '}${formatNumber(count)} within ${formatNumber(firstOffset)}–${formatNumber(lastOffset)}`,
  },
  {
    header: 'Cause',
    cell: ({ cause, side, aborted }) => (
      <span className="inline-flex flex-wrap items-center gap-2">
        {cause} {side === 'key' && <Tag>In the key</Tag>} {aborted && <Tag>Aborted</Tag>}
      </span>
    ),
  },
  {
    header: 'Still ahead of',
    cell: ({ aheadOf }) => (
      <Few
        items={aheadOf.map(({ name, stuck }) => (
          <span key={name} className="inline-flex items-center gap-1.5">
            <span className="font-mono wrap-anywhere">{name}</span>{' '}
            {stuck && <StatusBadge status="blocked">Stuck here</StatusBadge>}
          </span>
        ))}
      />
    ),
  },
];

export function PoisonList({ place }: { place: TopicPlace }): ReactNode {
  const { filters, pagingOf } = useFilters(pageFilter);
  return (
    <Loaded query={useApi('GET /api/environments/{env}/topics/{topic}/poison', { ...place, ...filters })}>
      {(poison) => (
        <>
          <Summary {...poison} />
          {poison.groups.length > 0 && (
            <Section
              title="Groups that meet it"
              description="A group seems stuck when it has stood for five minutes on a poison record, or with live members just before one."
            >
              <DataTable
                label="Groups that meet poison"
                rows={poison.groups}
                columns={GROUPS}
                rowKey={({ name }) => name}
              />
            </Section>
          )}
          {poison.total > 0 && (
            <Section
              title="Records"
              description="Those with no valid prefix, or with an id that the registry doesn’t know."
            >
              <DataTable
                label="Poison records"
                rows={poison.rows}
                columns={RECORDS}
                rowKey={({ partition, firstOffset, side, cause, aborted }) =>
                  [partition, firstOffset, side, cause, aborted].join()
                }
                paging={pagingOf(poison.total)}
              />
            </Section>
          )}
        </>
      )}
    </Loaded>
  );
}

function Summary({ total, groups, framing, complete }: Poison): ReactNode {
  const stuck = groups.filter((group) => group.stuck).length;
  if (groups.length > 0) {
    const title =
      stuck > 0
        ? `${formatCount(stuck, 'group seems', 'groups seem')} stuck`
        : `${formatCount(groups.length, 'group')} will meet it`;
    return (
      <VerdictBanner verdict="blocked" word="Poison" title={title}>
        Have each consumer send such records to a dead-letter topic, or move its offset past them. Then find the
        producer that wrote them.
      </VerdictBanner>
    );
  }
  if (total > 0) {
    return (
      <VerdictBanner verdict="info" word="Poison" title="no group has it ahead">
        A new group, or one that replays, will meet it for as long as it is retained.
      </VerdictBanner>
    );
  }
  if (framing !== 'registry' && framing !== 'empty') {
    return (
      <VerdictBanner
        verdict="neutral"
        word={FRAMING_WORDS[framing]}
        title="none of this topic’s records counts as poison"
      />
    );
  }
  if (!complete)
    return <VerdictBanner verdict="unknown" title="no poison so far, but not every offset has been read" />;
  return <VerdictBanner verdict="safe" word="No poison" title="every retained record has been looked at" />;
}
