import type { ReactNode } from 'react';
import { type Column, DataTable } from '@/components/ui/data-table';
import { Dialog } from '@/components/ui/dialog';
import { EmptyState } from '@/components/ui/empty-state';
import { Loaded } from '@/components/ui/loaded';
import { Notice } from '@/components/ui/notice';
import { Tag } from '@/components/ui/tag';
import type { ApiOutput } from '@/lib/client/api';
import { formatNumber } from '@/lib/client/format';
import { useApi } from '@/lib/client/use-api';
import { RESET_WORDS } from '@/lib/domain/topics/words';
import { KindName } from './kind-name';
import type { TopicPlace } from './topic-filters';

type Partition = ApiOutput<'GET /api/environments/{env}/topics/{topic}/partitions/{partition}'>;

const SPANS: Column<Partition['spans'][number]>[] = [
  {
    header: 'Version',
    cell: ({ kind, aborted }) => (
      <>
        <KindName kind={kind} /> {aborted && <Tag>Aborted</Tag>}
      </>
    ),
  },
  { header: 'First offset', kind: 'numeric', cell: ({ firstOffset }) => formatNumber(firstOffset) },
  { header: 'Last offset', kind: 'numeric', cell: ({ lastOffset }) => formatNumber(lastOffset) },
  {
    header: 'Records',
    kind: 'numeric',
    cell: ({ count, exact }) => `${exact ? '' : 'at most '}${formatNumber(count)}`,
  },
];

const GROUPS: Column<Partition['groups'][number]>[] = [
  {
    header: 'Group',
    cell: ({ name, reset }) => (
      <>
        <span className="font-mono wrap-anywhere">{name}</span>
        {reset && <span className="text-muted">: {RESET_WORDS[reset]}</span>}
      </>
    ),
  },
  { header: 'Reads next', kind: 'numeric', cell: ({ offset }) => formatNumber(offset) },
  { header: 'Lag', kind: 'numeric', cell: ({ lag }) => formatNumber(lag) },
];

interface Props {
  place: TopicPlace;
  keys: boolean;
  partition: number;
  onClose: () => void;
}

export function PartitionDialog({ place, keys, partition, onClose }: Props): ReactNode {
  const query = useApi('GET /api/environments/{env}/topics/{topic}/partitions/{partition}', {
    ...place,
    keys,
    partition,
  });
  return (
    <Dialog open large title={`Partition ${partition} of ${place.topic}`} onOpenChange={onClose}>
      <Loaded query={query}>
        {({ startOffset, endOffset, problem, unread, spans, groups }) => (
          <>
            <p className="-mt-3 text-muted">
              It starts at offset {formatNumber(startOffset)}, and its next record gets {formatNumber(endOffset)}.
            </p>
            {problem !== null && <Notice status="unknown">{problem}</Notice>}
            {unread.length > 0 && (
              <Notice status="unknown" title="Not read">
                {unread.map(({ from, to }) => `${formatNumber(from)}–${formatNumber(BigInt(to) - 1n)}`).join('; ')}
              </Notice>
            )}
            <DataTable
              label="Offsets of each version"
              rows={spans}
              columns={SPANS}
              rowKey={({ kind, aborted }) => `${aborted} ${kind.key}`}
              empty={<EmptyState title="No record was found" />}
            />
            {groups.length > 0 && (
              <DataTable label="Offsets of each group" rows={groups} columns={GROUPS} rowKey={({ name }) => name} />
            )}
          </>
        )}
      </Loaded>
    </Dialog>
  );
}
