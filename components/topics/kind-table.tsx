import { Rows3 } from 'lucide-react';
import type { ReactNode } from 'react';
import { Nothing } from '@/components/consumers/place-links';
import { type Column, DataTable } from '@/components/ui/data-table';
import { EmptyState } from '@/components/ui/empty-state';
import { RelativeTime, useNow } from '@/components/ui/relative-time';
import { Section } from '@/components/ui/section';
import { StatusBadge } from '@/components/ui/status-badge';
import type { ApiOutput } from '@/lib/client/api';
import { formatDay, formatInstant, formatNumber } from '@/lib/client/format';
import { NEVER_WORDS } from '@/lib/domain/topics/words';
import { KindName } from './kind-name';

type Topic = ApiOutput<'GET /api/environments/{env}/topics/{topic}'>;
type Kind = Topic['kinds'][number];

const timeOf = (at: string | null) => (at === null ? <Nothing /> : <RelativeTime at={at} />);

const ABORTED: Column<Kind> = { header: 'Aborted', kind: 'numeric', cell: ({ aborted }) => formatNumber(aborted) };
const COLUMNS: Column<Kind>[] = [
  { header: 'Version', cell: (kind) => <KindName kind={kind} /> },
  { header: 'Schema id', kind: 'numeric', secondary: true, cell: ({ schemaId }) => schemaId ?? <Nothing /> },
  {
    header: 'Records',
    kind: 'numeric',
    cell: ({ count, exact }) => `${exact ? '' : 'at most '}${formatNumber(count)}`,
  },
  ABORTED,
  { header: 'Offsets', secondary: true, cell: (kind) => <Offsets kind={kind} /> },
  { header: 'Oldest', secondary: true, cell: ({ oldest }) => timeOf(oldest) },
  { header: 'Newest', secondary: true, cell: ({ newest }) => timeOf(newest) },
  { header: 'Last record can be gone', cell: ({ end }) => <End end={end} /> },
];

function Offsets({ kind: { offsets, partitions } }: { kind: Kind }): ReactNode {
  if (partitions > offsets.length) return <span className="text-muted">In {formatNumber(partitions)} partitions</span>;
  return (
    <span className="flex max-w-96 flex-wrap gap-x-3 tabular-nums">
      {offsets.map(({ partition, first, last }) => (
        <span key={partition}>
          <span className="text-muted">P{partition}</span> {formatNumber(first)}
          {last !== first && `–${formatNumber(last)}`}
        </span>
      ))}
    </span>
  );
}

function End({ end }: Pick<Kind, 'end'>): ReactNode {
  const now = useNow();
  if (end.kind === 'unknown') return <StatusBadge status="unknown">Not known</StatusBadge>;
  if (end.kind === 'never') {
    return (
      <>
        Never<span className="text-muted">: {NEVER_WORDS[end.why]}</span>
      </>
    );
  }
  return (
    <span title={`A broker drops whole segments, so it may stay until about ${formatInstant(end.latest)}.`}>
      {formatDay(end.earliest)}
      <span className="text-muted">
        , {Date.parse(end.earliest) > now ? <RelativeTime at={end.earliest} /> : 'so at any time now'}
      </span>
    </span>
  );
}

export function KindTable({ topic: { kinds, complete }, keys }: { topic: Topic; keys: boolean }): ReactNode {
  const hasAborted = kinds.some(({ aborted }) => aborted > 0);
  const nothing = keys ? 'No record has a key' : 'No record is retained';
  return (
    <Section
      title="What is retained"
      description={
        hasAborted && 'Aborted records are counted apart. A consumer with Java’s default isolation still meets them.'
      }
    >
      <DataTable
        label="Retained versions"
        rows={kinds}
        columns={COLUMNS.filter((column) => column !== ABORTED || hasAborted)}
        rowKey={({ key }) => key}
        empty={<EmptyState icon={Rows3} title={complete ? nothing : 'Nothing has been found so far'} />}
      />
    </Section>
  );
}
