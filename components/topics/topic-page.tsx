'use client';

import type { ReactNode } from 'react';
import { FlowGraph } from '@/components/consumers/flow-graph';
import { Few } from '@/components/consumers/place-links';
import { TopicSample } from '@/components/payloads/topic-sample';
import { QueueList } from '@/components/queues/queue-list';
import { DescriptionList } from '@/components/ui/description-list';
import { EvidenceAge } from '@/components/ui/evidence-age';
import { Select } from '@/components/ui/fields';
import { Loaded } from '@/components/ui/loaded';
import { SubjectLink } from '@/components/ui/name-links';
import { PageHeader } from '@/components/ui/page-header';
import { SegmentedControl } from '@/components/ui/segmented-control';
import { StatusBadge } from '@/components/ui/status-badge';
import { Tag } from '@/components/ui/tag';
import type { ApiOutput } from '@/lib/client/api';
import { formatNumber } from '@/lib/client/format';
import { routes } from '@/lib/client/routes';
import { useApi } from '@/lib/client/use-api';
import { useFilters } from '@/lib/client/use-filters';
import { FRAMING_WORDS } from '@/lib/domain/topics/record-kind';
import { CoverageMeter } from './coverage-meter';
import { DeadLetterList } from './dead-letter-list';
import { KindTable } from './kind-table';
import { PoisonList } from './poison-list';
import { RetentionMap } from './retention-map';
import { topicFilters } from './topic-filters';
import { TopicGroups } from './topic-groups';
import { TopicNotices } from './topic-notices';
import { usePollWhileSyncing } from './use-poll-while-syncing';

type Topic = ApiOutput<'GET /api/environments/{env}/topics/{topic}'>;

export function TopicPage({ env, name }: { env: string; name: string }): ReactNode {
  const { tab, source, keys } = useFilters(topicFilters).filters;
  const input = { env, topic: name, source, keys };
  return (
    <Loaded query={useApi('GET /api/environments/{env}/topics/{topic}', input, usePollWhileSyncing(env))}>
      {(topic) => {
        const place = { env, topic: name, source: topic.source };
        return (
          <>
            <Header env={env} topic={topic} />
            {tab === 'retention' && (
              <>
                <TopicNotices env={env} topic={topic} keys={keys} />
                {topic.onlyRoutes && <QueueList place={place} />}
                {topic.partitions > 0 && (
                  <>
                    <Facts topic={topic} />
                    <KindTable topic={topic} keys={keys} />
                    <RetentionMap place={place} keys={keys} />
                    <TopicGroups place={place} keys={keys} kinds={topic.kinds} />
                  </>
                )}
              </>
            )}
            {tab === 'poison' && <PoisonList place={place} />}
            {tab === 'dead-letters' && <DeadLetterList place={place} />}
            {tab === 'sample' && <TopicSample {...place} />}
            {tab === 'graph' && <FlowGraph env={env} kind="topic" name={name} />}
          </>
        );
      }}
    </Loaded>
  );
}

function Header({ env, topic }: { env: string; topic: Topic }): ReactNode {
  const { filters, setFilters } = useFilters(topicFilters);
  const { name, sources, framing, problem, poison, deadLetters } = topic;
  const tabOf = (label: string, tab: typeof filters.tab, count?: number) => ({
    label,
    count,
    href: routes.topic(env, name, { source: filters.source, tab: tab === 'retention' ? undefined : tab }),
    current: filters.tab === tab,
  });
  return (
    <PageHeader
      title={name}
      mono
      breadcrumb={[{ label: 'Topics', href: routes.topics(env) }]}
      badges={
        <>
          {problem !== null && <StatusBadge status="unknown">Can’t be read</StatusBadge>}
          {!filters.keys && framing !== 'registry' && framing !== 'empty' && <Tag>{FRAMING_WORDS[framing]}</Tag>}
          {topic.onlyRoutes && <Tag>Exchange</Tag>}
          {deadLetters && <Tag>Dead letters</Tag>}
        </>
      }
      description={
        <EvidenceAge at={topic.evidenceAt} stale={topic.stale}>
          Synced with {topic.source}
        </EvidenceAge>
      }
      action={
        <>
          {sources.length > 1 && (
            <Select
              label="Log"
              hideLabel
              options={sources}
              value={topic.source}
              onChange={({ target }) => setFilters({ source: target.value })}
            />
          )}
          {filters.tab === 'retention' && topic.partitions > 0 && (
            <SegmentedControl
              label="Part of each record"
              value={filters.keys ? 'keys' : 'values'}
              options={[
                { value: 'values', label: 'Values' },
                { value: 'keys', label: 'Keys' },
              ]}
              onChange={(side) => setFilters({ keys: side === 'keys' })}
            />
          )}
        </>
      }
      tabs={[
        ...(topic.onlyRoutes
          ? [tabOf('Queues', 'retention')]
          : [
              tabOf('Retention', 'retention'),
              tabOf('Poison', 'poison', poison > 0 ? poison : undefined),
              tabOf('Dead letters', 'dead-letters'),
              tabOf('Sample', 'sample'),
            ]),
        tabOf('Graph', 'graph'),
      ]}
    />
  );
}

function Facts({ topic }: { topic: Topic }): ReactNode {
  const subjects = [...new Set(topic.subjects.map(({ subject }) => subject))];
  return (
    <DescriptionList
      inline
      items={{
        [topic.complete ? 'Records' : 'Records found']: formatNumber(topic.records),
        'Aborted records': topic.aborted > 0 && formatNumber(topic.aborted),
        Partitions: formatNumber(topic.partitions),
        Retention: topic.retention,
        Read:
          topic.unread === '0' ? topic.complete && 'In full' : <CoverageMeter coverage={topic} label="Offsets read" />,
        Subjects: subjects.length > 0 && (
          <Few
            items={subjects.map((subject) => (
              <SubjectLink key={subject} subject={subject} />
            ))}
          />
        ),
      }}
    />
  );
}
