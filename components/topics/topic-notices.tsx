import type { ReactNode } from 'react';
import { ButtonLink } from '@/components/ui/button';
import { Notice } from '@/components/ui/notice';
import type { ApiOutput } from '@/lib/client/api';
import { formatCount, formatNumber } from '@/lib/client/format';
import { routes } from '@/lib/client/routes';
import { Growth } from './dead-letter-list';

interface Props {
  env: string;
  topic: ApiOutput<'GET /api/environments/{env}/topics/{topic}'>;
  keys: boolean;
}

/** What a reader of the page must know before trusting its figures. */
export function TopicNotices({ env, topic, keys }: Props): ReactNode {
  const { name, source, sources, problem, partitions, unread, poison, framing, kinds, deadLetters } = topic;
  const foreign = kinds.filter(({ type }) => type === 'foreign').map(({ label }) => label);
  const poisonTab = routes.topic(env, name, { tab: 'poison', source: sources.length > 1 ? source : undefined });
  return (
    <div className="flex flex-col gap-2 empty:hidden">
      {problem !== null && (
        <Notice
          status="unknown"
          title={partitions === 0 ? 'This topic can’t be read' : 'This topic can’t be read in full'}
        >
          <p>{problem}</p>
          <p className="text-muted">
            What we can’t read is never taken for empty: a verdict that depends on it is unknown.
          </p>
        </Notice>
      )}
      {problem === null && unread !== '0' && (
        <Notice status="unknown" title={`${formatNumber(unread)} of its offsets have not been read yet`}>
          They may hold any version, so a verdict that depends on them is unknown. Each sync reads on, within its
          budget.
        </Notice>
      )}
      {poison > 0 && !deadLetters && (
        <Notice
          status="blocked"
          title={`It holds ${formatCount(poison, 'poison record')}`}
          action={
            <ButtonLink size="sm" href={poisonTab}>
              Show poison
            </ButtonLink>
          }
        >
          A consumer that decodes with the registry fails on such a record.
        </Notice>
      )}
      {deadLetters && (
        <Notice title={`The dead-letter topic of ${deadLetters.readers.map(({ service }) => service).join(', ')}`}>
          It holds {formatCount(deadLetters.depth, 'record')}. <Growth {...deadLetters} />
        </Notice>
      )}
      {framing === 'none' && (
        <Notice title={keys ? 'Its keys never used a registry' : 'This topic never used a registry'}>
          {keys ? 'They' : 'Its records'} name no schema, so they have no version and none counts as poison.
        </Notice>
      )}
      {foreign.length > 0 && (
        <Notice status="unknown" title={`It holds records in ${foreign.join(' and ')}`}>
          Readership doesn’t resolve that framing, so their versions are not known. They don’t count as poison.
        </Notice>
      )}
    </div>
  );
}
