'use client';

import type { ReactNode } from 'react';
import { type Column, DataTable } from '@/components/ui/data-table';
import { Fold } from '@/components/ui/fold';
import { ServiceLink, SubjectLink } from '@/components/ui/name-links';
import { RelativeTime } from '@/components/ui/relative-time';
import { StatusBadge } from '@/components/ui/status-badge';
import { formatCount } from '@/lib/client/format';
import type { ReaderResult } from '@/lib/domain/verdict/ruling';
import { SettleReason } from './settle-reason';

interface Props {
  env: string;
  readers: readonly ReaderResult[];
}

const WORDS = { blocked: 'Blocks', unknown: 'Unknown', 'needs-review': 'Must sign', safe: 'Clear' };
const KNOWN_BY = { deployment: 'Deployed', claim: 'Claimed', 'client-id': 'Seen' };

/** The readers that stand in the way, then the clear ones, folded unless they are all there is. */
export function ReadersTable({ env, readers }: Props): ReactNode {
  const clear = readers.filter(({ verdict }) => verdict === 'safe');
  const others = readers.filter(({ verdict }) => verdict !== 'safe');
  const columns = columnsOf({ env, readers });
  const tableOf = (label: string, rows: readonly ReaderResult[]) => (
    <DataTable label={label} rows={rows} columns={columns} rowKey={(reader) => readers.indexOf(reader)} />
  );
  return (
    <div className="space-y-2">
      {others.length > 0 && tableOf('Readers in the way', others)}
      {clear.length > 0 && (
        <Fold summary={formatCount(clear.length, 'reader is clear', 'readers are clear')} open={others.length === 0}>
          {tableOf('Clear readers', clear)}
        </Fold>
      )}
    </div>
  );
}

function columnsOf({ env, readers }: Props): Column<ReaderResult>[] {
  const several = new Set(readers.map(({ subject }) => subject)).size > 1;
  const top = 'py-2 align-top';
  const subject: Column<ReaderResult> = {
    header: 'Subject',
    className: top,
    cell: (reader) => <SubjectLink env={env} subject={reader.subject} />,
  };
  return [
    {
      header: 'Result',
      className: `${top} w-28`,
      cell: ({ verdict }) => <StatusBadge status={verdict}>{WORDS[verdict]}</StatusBadge>,
    },
    { header: 'Reader', className: `${top} w-56`, cell: (reader) => <Who env={env} reader={reader} /> },
    ...(several ? [subject] : []),
    {
      header: 'Team',
      secondary: true,
      className: `${top} w-28`,
      cell: ({ team }) => team ?? <span className="text-muted">Not known</span>,
    },
    {
      header: 'Reason and next step',
      className: `${top} min-w-64`,
      cell: (reader) => <Why env={env} reader={reader} />,
    },
    {
      header: 'Evidence',
      secondary: true,
      className: `${top} w-44 text-muted`,
      cell: ({ knownBy, since, countsUntil }) => (
        <>
          <p>
            {knownBy && since ? (
              <>
                {KNOWN_BY[knownBy]} <RelativeTime at={since} />
              </>
            ) : (
              'Found in the log'
            )}
          </p>
          {countsUntil && (
            <p>
              Replaced; ends <RelativeTime at={countsUntil} />
            </p>
          )}
        </>
      ),
    },
  ];
}

function Who({ env, reader }: { env: string; reader: ReaderResult }): ReactNode {
  const { service, serviceVersion, group, via } = reader;
  return (
    <div className="wrap-anywhere">
      <p className="font-mono">
        {service === undefined ? group : <ServiceLink env={env} service={service} />} {serviceVersion}
      </p>
      <p className="text-xs text-muted">
        {service === undefined
          ? 'Unclaimed group'
          : via?.length
            ? `Behind ${via.join(', ')}`
            : group === undefined
              ? 'No group'
              : `Group ${group}`}
      </p>
    </div>
  );
}

function Why({ env, reader: { reasons, summary } }: { env: string; reader: ReaderResult }): ReactNode {
  if (reasons.length === 0) return <span className="text-muted">{summary}</span>;
  return (
    <ul className="space-y-2">
      {reasons.map((reason) => (
        <li key={reason.message} className="flex flex-wrap items-start gap-2">
          <div className="min-w-0 flex-1 basis-64 wrap-anywhere">
            <p>{reason.problem}</p>
            <p className="text-muted">{reason.nextStep}</p>
          </div>
          <div className="flex gap-1.5 empty:hidden">
            <SettleReason env={env} reason={reason} />
          </div>
        </li>
      ))}
    </ul>
  );
}
