'use client';

import { Rows3 } from 'lucide-react';
import type { ReactNode } from 'react';
import { Few, Nothing } from '@/components/consumers/place-links';
import { type Column, DataTable } from '@/components/ui/data-table';
import { EmptyState } from '@/components/ui/empty-state';
import { Select } from '@/components/ui/fields';
import { Link } from '@/components/ui/link';
import { Loaded } from '@/components/ui/loaded';
import { SubjectLink } from '@/components/ui/name-links';
import { PageHeader } from '@/components/ui/page-header';
import { SearchBox } from '@/components/ui/search-box';
import { SegmentedControl } from '@/components/ui/segmented-control';
import { StatusBadge } from '@/components/ui/status-badge';
import { Tag } from '@/components/ui/tag';
import { Toolbar } from '@/components/ui/toolbar';
import { VersionChip } from '@/components/ui/version-chip';
import type { ApiOutput } from '@/lib/client/api';
import { formatNumber } from '@/lib/client/format';
import { routes } from '@/lib/client/routes';
import { useApi } from '@/lib/client/use-api';
import { useFilters } from '@/lib/client/use-filters';
import { groupBy } from '@/lib/domain/group-by';
import { FRAMING_WORDS } from '@/lib/domain/topics/record-kind';
import { CoverageMeter } from './coverage-meter';
import { TOPIC_KINDS, topicListFilters } from './topic-filters';
import { usePollWhileSyncing } from './use-poll-while-syncing';

type Topic = ApiOutput<'GET /api/environments/{env}/topics'>['rows'][number];

const KIND_WORDS = {
  poison: 'With poison',
  unread: 'Not read in full',
  unreadable: 'Can’t be read',
  'no-registry': 'Without a registry',
};
const NEWEST_VERSIONS = 4;

function ifKnown({ partitions }: Topic, value: string): ReactNode {
  return partitions === 0 ? <Nothing /> : value;
}

function columnsOf(env: string, showSource: boolean): Column<Topic>[] {
  return [
    { header: 'Topic', className: 'w-1/3', cell: (topic) => <Name env={env} topic={topic} showSource={showSource} /> },
    { header: 'Retains', cell: (topic) => <Retains {...topic} /> },
    { header: 'Records', kind: 'numeric', cell: (topic) => ifKnown(topic, formatNumber(topic.records)) },
    {
      header: 'Partitions',
      kind: 'numeric',
      secondary: true,
      cell: (topic) => ifKnown(topic, formatNumber(topic.partitions)),
    },
    {
      header: 'Groups',
      kind: 'numeric',
      secondary: true,
      cell: (topic) => (topic.partitions === 0 && !topic.routes ? <Nothing /> : formatNumber(topic.groups)),
    },
    {
      header: 'Retention',
      secondary: true,
      className: 'whitespace-nowrap',
      cell: (topic) => ifKnown(topic, topic.retention),
    },
    { header: 'Read', secondary: true, className: 'whitespace-nowrap', cell: (topic) => <Read {...topic} /> },
  ];
}

function Name({ env, topic, showSource }: { env: string; topic: Topic; showSource: boolean }): ReactNode {
  const { name, poison, takesDeadLetters } = topic;
  const source = showSource ? topic.source : undefined;
  return (
    <div className="flex flex-wrap items-center gap-x-2 gap-y-0.5">
      <Link href={routes.topic(env, name, { source })} className="link font-mono wrap-anywhere">
        {name}
      </Link>
      {source && <Tag>{source}</Tag>}
      {topic.routes && <Tag>Exchange</Tag>}
      {takesDeadLetters && <Tag>Dead letters</Tag>}
      {poison > 0 && !takesDeadLetters && <StatusBadge status="blocked">{formatNumber(poison)} poison</StatusBadge>}
    </div>
  );
}

function Retains({ versions, framing, problem, unread, routes: routed }: Topic): ReactNode {
  if (routed) {
    return (
      <span className="inline-flex flex-wrap items-center gap-1">
        <span className="text-muted">Nothing; routes</span>
        <Few
          limit={1}
          items={routed.map((subject) => (
            <SubjectLink key={subject} subject={subject} />
          ))}
        />
      </span>
    );
  }
  if (versions.length === 0) {
    if (framing === 'empty' && (problem !== null || unread !== '0'))
      return <span className="text-muted">Not known</span>;
    return <span className="text-muted">{framing === 'registry' ? 'No known version' : FRAMING_WORDS[framing]}</span>;
  }
  const items = [...groupBy(versions, ({ subject }) => subject)].map(([subject, all]) => (
    <span key={subject} className="inline-flex flex-wrap items-center gap-1">
      <span className="mr-1 wrap-anywhere">
        <SubjectLink subject={subject} />
      </span>
      {all.length > NEWEST_VERSIONS && <Tag>{all.length - NEWEST_VERSIONS} older</Tag>}
      {all.slice(-NEWEST_VERSIONS).map(({ version, deleted }) => (
        <VersionChip key={version} version={version} deleted={deleted} />
      ))}
    </span>
  ));
  return <Few items={items} limit={1} />;
}

function Read(topic: Topic): ReactNode {
  if (topic.problem !== null) return <StatusBadge status="unknown">Can’t be read</StatusBadge>;
  if (topic.routes) return <Nothing />;
  if (topic.unread === '0') return <span className="text-muted">In full</span>;
  return <CoverageMeter coverage={topic} label={`Read of ${topic.name}`} />;
}

export function TopicList({ env }: { env: string }): ReactNode {
  const { filters, setFilters, clearFilters, pagingOf } = useFilters(topicListFilters);
  const topics = useApi('GET /api/environments/{env}/topics', { env, ...filters }, usePollWhileSyncing(env));
  return (
    <>
      <PageHeader title="Topics" description="Which schema versions each topic still holds, and for how long." />
      <Toolbar
        end={
          <SegmentedControl
            label="Order"
            value={filters.sort}
            options={[
              { value: 'name', label: 'By name' },
              { value: 'records', label: 'Largest first' },
            ]}
            onChange={(sort) => setFilters({ sort })}
          />
        }
      >
        <SearchBox label="Search topics" value={filters.search} onChange={(search) => setFilters({ search })} />
        <Select
          label="Show"
          hideLabel
          options={[
            { value: '', label: 'All topics' },
            ...TOPIC_KINDS.map((value) => ({ value, label: KIND_WORDS[value] })),
          ]}
          value={filters.only ?? ''}
          onChange={({ target }) => setFilters({ only: TOPIC_KINDS.find((kind) => kind === target.value) ?? null })}
        />
      </Toolbar>
      <Loaded query={topics}>
        {({ rows, total, sources }) => (
          <DataTable
            label="Topics"
            rows={rows}
            columns={columnsOf(env, sources > 1)}
            rowKey={({ source, name }) => `${source} ${name}`}
            paging={pagingOf(total)}
            onClearFilters={clearFilters}
            empty={
              <EmptyState icon={Rows3} title="No topics yet" command="readership sync --wait">
                Each sync lists the topics on the brokers that this environment’s configuration names.
              </EmptyState>
            }
          />
        )}
      </Loaded>
    </>
  );
}
