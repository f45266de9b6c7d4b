'use client';

import clsx from 'clsx';
import { MapPin, Users } from 'lucide-react';
import type { ReactNode } from 'react';
import { ClaimDialog } from '@/components/consumers/claim-dialog';
import { Few } from '@/components/consumers/place-links';
import { Button } from '@/components/ui/button';
import { type Column, DataTable } from '@/components/ui/data-table';
import { EmptyState } from '@/components/ui/empty-state';
import { Loaded } from '@/components/ui/loaded';
import { ServiceLink } from '@/components/ui/name-links';
import { RelativeTime } from '@/components/ui/relative-time';
import { Section } from '@/components/ui/section';
import { StatusBadge } from '@/components/ui/status-badge';
import { Tag } from '@/components/ui/tag';
import { VersionChip } from '@/components/ui/version-chip';
import type { ApiOutput } from '@/lib/client/api';
import { formatCount, formatNumber } from '@/lib/client/format';
import { useApi } from '@/lib/client/use-api';
import { useFilters } from '@/lib/client/use-filters';
import type { RecordKind } from '@/lib/domain/topics/record-kind';
import { describeMembers, RESET_WORDS, shortLabels } from '@/lib/domain/topics/words';
import { mapFilters, pageFilter, type TopicPlace } from './topic-filters';

type Group = ApiOutput<'GET /api/environments/{env}/topics/{topic}/groups'>['rows'][number];

interface Props {
  place: TopicPlace;
  keys: boolean;
  kinds: readonly RecordKind[];
}

export function TopicGroups({ place, keys, kinds }: Props): ReactNode {
  const { filters, pagingOf } = useFilters(pageFilter);
  const { setFilters } = useFilters(mapFilters);
  const groups = useApi('GET /api/environments/{env}/topics/{topic}/groups', { ...place, keys, ...filters });

  function mark(group: string) {
    setFilters({ group });
    document.getElementById('map')?.scrollIntoView({ block: 'nearest' });
  }
  const columns: Column<Group>[] = [
    { header: 'Group', cell: (group) => <Name {...group} /> },
    { header: 'Owner', cell: (group) => <Owner env={place.env} group={group} /> },
    { header: 'Members', secondary: true, cell: (group) => <Members {...group} /> },
    { header: 'Last change seen', secondary: true, cell: ({ movedAt }) => <RelativeTime at={movedAt} /> },
    { header: 'Lag', kind: 'numeric', cell: ({ lag }) => formatNumber(lag) },
    { header: 'Ahead of it', cell: (group) => <Ahead group={group} kinds={kinds} /> },
    {
      header: 'Actions',
      kind: 'actions',
      secondary: true,
      cell: ({ name }) => (
        <Button variant="ghost" size="icon" aria-label={`Mark ${name} on the map`} onClick={() => mark(name)}>
          <MapPin className="size-3.5" />
        </Button>
      ),
    },
  ];
  return (
    <Section title="Groups" count={groups.data?.total}>
      <Loaded query={groups}>
        {({ rows, total }) => (
          <DataTable
            label="Groups"
            rows={rows}
            columns={columns}
            rowKey={({ name }) => name}
            paging={pagingOf(total)}
            empty={
              <EmptyState icon={Users} title="No group has offsets here">
                A reader that keeps its own offsets has no group. Its manifest makes it known.
              </EmptyState>
            }
          />
        )}
      </Loaded>
    </Section>
  );
}

function Name({ name, problem, resets }: Group): ReactNode {
  return (
    <>
      <span className="font-mono wrap-break-word">{name}</span>
      {problem !== null && <p className="text-xs text-muted">Its offsets are as last seen. {problem}</p>}
      {resets.map(({ why, partitions }) => (
        <p key={why} className="text-xs text-muted">
          At the start of {formatCount(partitions, 'partition')}: {RESET_WORDS[why]}
        </p>
      ))}
    </>
  );
}

export function Owner({
  env,
  group: { name, standing, services },
}: {
  env: string;
  group: Pick<Group, 'name' | 'standing' | 'services'>;
}): ReactNode {
  if (standing === 'unclaimed') {
    return (
      <span className="flex items-center gap-2">
        <StatusBadge status="unknown">Unclaimed</StatusBadge> <ClaimDialog env={env} groups={[name]} />
      </span>
    );
  }
  if (services.length === 0)
    return <span className="text-muted">{standing === 'retired' ? 'Retired' : 'Ignored'}</span>;
  const items = services.map(({ service, team }) => (
    <span key={service} className="inline-flex flex-wrap items-center gap-x-2">
      <ServiceLink service={service} /> {team !== null && <Tag>{team}</Tag>}
    </span>
  ));
  return <Few items={items} />;
}

export function Members(group: Pick<Group, 'state' | 'members' | 'clientIds'>): ReactNode {
  const { state, clientIds } = group;
  return (
    <>
      <span className={clsx('whitespace-nowrap', state !== 'active' && 'text-muted')}>{describeMembers(group)}</span>
      {clientIds.length > 0 && (
        <div className="font-mono text-xs wrap-anywhere text-muted">
          <Few
            limit={1}
            items={clientIds.map((id) => (
              <span key={id}>{id}</span>
            ))}
          />
        </div>
      )}
    </>
  );
}

function Ahead({
  group: { ahead, unreadAhead, poison, lag },
  kinds,
}: Pick<Props, 'kinds'> & { group: Group }): ReactNode {
  if (ahead.length === 0 && !unreadAhead && !poison) {
    return <span className="text-muted">{lag === '0' ? 'Caught up' : 'No version'}</span>;
  }
  const labelOf = shortLabels(kinds);
  return (
    <span className="flex flex-wrap items-center gap-1">
      {ahead.map((kind) =>
        kind.version !== undefined && labelOf(kind) === `v${kind.version}` ? (
          <VersionChip key={kind.key} version={kind.version} deleted={kind.deleted} />
        ) : (
          <Tag key={kind.key}>{labelOf(kind)}</Tag>
        ),
      )}
      {unreadAhead && <StatusBadge status="unknown">Unread offsets</StatusBadge>}
      {poison && <StatusBadge status="blocked">{poison.stuck ? 'Seems stuck on poison' : 'Poison'}</StatusBadge>}
    </span>
  );
}
