'use client';

import type { ReactNode } from 'react';
import { Card } from '@/components/ui/card';
import { type Column, DataTable } from '@/components/ui/data-table';
import { Loaded } from '@/components/ui/loaded';
import { SubjectLink, TopicLink } from '@/components/ui/name-links';
import { Notice } from '@/components/ui/notice';
import { RelativeTime } from '@/components/ui/relative-time';
import { Section } from '@/components/ui/section';
import { StatusBadge } from '@/components/ui/status-badge';
import type { ApiOutput } from '@/lib/client/api';
import { formatCount, formatNumber } from '@/lib/client/format';
import { useApi } from '@/lib/client/use-api';
import { faultKeyOf } from '@/lib/domain/payloads/sample/observation';
import { DriftFindings } from './drift-findings';

type Sample = ApiOutput<'GET /api/environments/{env}/topics/{topic}/sample'>;
type Observation = Sample['faults'][number];

const WHERE: Column<Observation>[] = [
  { header: 'Sampled records', kind: 'numeric', cell: ({ count }) => formatNumber(count) },
  {
    header: 'Last at (partition:offset)',
    className: 'font-mono text-xs',
    cell: ({ positions }) => positions.map(({ partition, offset }) => `${partition}:${offset}`).join(', '),
  },
  { header: 'Written', secondary: true, cell: ({ lastAt }) => <RelativeTime at={lastAt} /> },
];
const FAULTS: Column<Observation>[] = [
  { header: 'Fault', cell: ({ what, version }) => `${what}${version === undefined ? '' : ` (v${version})`}` },
  { header: 'Subject', cell: ({ subject }) => subject && <SubjectLink subject={subject} /> },
  ...WHERE,
];
const DEAD_LETTERS: Column<Observation>[] = [
  { header: 'Error', className: 'font-mono text-xs wrap-anywhere', cell: ({ error = 'Not a class name' }) => error },
  { header: 'From', cell: ({ from }) => from && <TopicLink topic={from} /> },
  ...WHERE,
];

/** What samples of a topic's real records show. */
export function TopicSample({
  env,
  topic,
  source,
}: {
  env: string;
  topic: string;
  source?: string | undefined;
}): ReactNode {
  const query = useApi('GET /api/environments/{env}/topics/{topic}/sample', { env, topic, source });
  return (
    <Loaded query={query}>
      {(sample) => (
        <Section title="Sampled records" description={<Extent {...sample} />}>
          {sample.problem !== null && (
            <Notice status="unknown" title="The last sample is incomplete">
              {sample.problem}
            </Notice>
          )}
          <DriftFindings env={env} topic={topic} />
          {sample.records !== '0' && <Promises {...sample} />}
          {sample.faults.length > 0 && (
            <DataTable
              label="Faults in sampled records"
              rows={sample.faults}
              columns={FAULTS}
              rowKey={faultKeyOf}
              empty={null}
            />
          )}
          {sample.deadLetters.length > 0 && (
            <DataTable
              label="Dead letters by error"
              rows={sample.deadLetters}
              columns={DEAD_LETTERS}
              rowKey={faultKeyOf}
              empty={null}
            />
          )}
        </Section>
      )}
    </Loaded>
  );
}

function Extent({ enabled, records, sampledAt }: Sample): ReactNode {
  if (!enabled)
    return 'No payload is sampled. Name the topic under payloads.topics in readership.yaml, to find drift, bad bodies and breaches of the contract.';
  if (sampledAt === null) return 'The next sync takes the first sample.';
  return (
    <>
      {formatCount(Number(records), 'record')} so far, as of <RelativeTime at={sampledAt} />. Only counts and offsets
      are kept.
    </>
  );
}

function Promises({ promises, faults, deadLetters }: Sample): ReactNode {
  const decodes = {
    subject: '',
    promise: 'Bodies decode with their schemas',
    holds: faults.every(({ kind }) => kind !== 'undecodable'),
  };
  const rows = deadLetters.length > 0 ? promises : [decodes, ...promises];
  if (rows.length === 0) return null;
  return (
    <Card flush>
      {rows.map(({ subject, promise, holds }) => (
        <p key={subject + promise} className="flex items-center gap-3 px-4 py-2">
          <span className="w-20 shrink-0">
            <StatusBadge status={holds ? 'safe' : 'blocked'}>{holds ? 'Holds' : 'Broken'}</StatusBadge>
          </span>
          <span className="flex-1">{promise}</span>
          {subject && <SubjectLink subject={subject} />}
        </p>
      ))}
    </Card>
  );
}
