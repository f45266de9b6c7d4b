import type { ReactNode } from 'react';
import { Growth } from '@/components/topics/dead-letter-list';
import { Link } from '@/components/ui/link';
import { TopicLink } from '@/components/ui/name-links';
import { RelativeTime } from '@/components/ui/relative-time';
import type { ApiOutput } from '@/lib/client/api';
import { formatCount, formatNumber } from '@/lib/client/format';
import { routes } from '@/lib/client/routes';
import { Queue, QueueItem } from './queue';

type Overview = ApiOutput<'GET /api/environments/{env}/overview'>;
type Status = ApiOutput<'GET /api/environments/{env}/sync'>;
type Gap = Overview['gaps'][number];

function listed(names: readonly string[], total = names.length): string {
  const shown = names.slice(0, 5);
  return [...shown, ...(total > shown.length ? [`${formatNumber(total - shown.length)} more`] : [])].join(', ');
}

export function BadRecords({ env, overview, status }: { env: string; overview: Overview; status: Status }): ReactNode {
  const { poison, deadLetters } = overview;
  const hasSeveralLogs = status.sources.length > 2;
  return (
    <Queue
      title="Poison and dead letters"
      total={poison.total + deadLetters.total}
      quiet="No poison was found in the last week, and no dead-letter topic grew in the last day."
      more={{ label: 'Topics', href: routes.topics(env, { only: poison.total > 0 ? 'poison' : undefined }) }}
    >
      {poison.rows.map(({ topic, source, records, causes, stuck, foundAt }) => (
        <QueueItem
          key={`${source} ${topic}`}
          status="blocked"
          title={
            <Link href={routes.topic(env, topic, { tab: 'poison', source: hasSeveralLogs ? source : undefined })}>
              {formatCount(records, 'poison record')} in <span className="font-mono">{topic}</span>
            </Link>
          }
          aside={foundAt !== null && <RelativeTime at={foundAt} />}
        >
          {listed([...new Set(causes)])}.{' '}
          {stuck.length > 0 && (
            <span className="text-ink">
              <span className="font-mono">{listed(stuck)}</span> {stuck.length === 1 ? 'seems' : 'seem'} stuck on it.
            </span>
          )}
        </QueueItem>
      ))}
      {deadLetters.rows.map((watch) => (
        <QueueItem
          key={watch.topic}
          status="needs-review"
          title={
            <>
              {watch.behind === null ? (
                <TopicLink topic={watch.topic} />
              ) : (
                <>
                  <span className="font-mono">{watch.topic}</span>, behind <TopicLink topic={watch.behind} />,
                </>
              )}{' '}
              is growing
            </>
          }
          aside={watch.grewAt !== null && <RelativeTime at={watch.grewAt} />}
        >
          <Growth {...watch} />
          {watch.readers.length > 0 && `, from ${listed(watch.readers.map(({ service }) => service))}`}. It holds{' '}
          {formatCount(watch.depth, 'record')}.
        </QueueItem>
      ))}
    </Queue>
  );
}

interface GapWords {
  title: [one: string, many: string];
  nextStep: string;
  href?: (env: string) => string;
}

const GAPS: Record<Gap['kind'], GapWords> = {
  'unclaimed-groups': {
    title: ['group is unclaimed', 'groups are unclaimed'],
    nextStep: 'Verdicts that concern such a group are unknown until it is claimed or retired.',
    href: (env) => routes.consumers(env, { tab: 'groups', standing: 'unclaimed' }),
  },
  'hidden-groups': {
    title: ['log may hide groups from us', 'logs may hide groups from us'],
    nextStep: 'Allow Readership’s user to describe the cluster and every group.',
  },
  'unreadable-groups': {
    title: ['group’s offsets can’t be seen', 'groups’ offsets can’t be seen'],
    nextStep: 'Such a group may read any topic.',
    href: (env) => routes.consumers(env, { tab: 'groups' }),
  },
  'unreadable-topics': {
    title: ['topic can’t be read', 'topics can’t be read'],
    nextStep: 'Each topic’s page says why.',
    href: (env) => routes.topics(env, { only: 'unreadable' }),
  },
  'unread-topics': {
    title: ['topic has not been read in full', 'topics have not been read in full'],
    nextStep: 'Each sync reads on, within the day’s budget of bytes.',
    href: (env) => routes.topics(env, { only: 'unread' }),
  },
  'unparsed-subjects': {
    title: ['subject’s latest schema doesn’t parse', 'subjects’ latest schemas don’t parse'],
    nextStep: 'Each subject’s page says why.',
    href: (env) => routes.subjects(env),
  },
};

export function Gaps({ env, gaps, status }: { env: string; gaps: readonly Gap[]; status: Status }): ReactNode {
  const { sources, error, syncing } = status;
  const hasNoLog = sources.length === 1;
  const ailing = sources.filter(({ error, stale }) => error !== null || stale);
  return (
    <Queue
      title="Gaps in evidence"
      total={gaps.length + ailing.length + Number(error !== null) + Number(hasNoLog)}
      quiet="Every source is fresh and read in full, and every group is accounted for."
    >
      {error !== null && <QueueItem status="unknown" title={error} />}
      {hasNoLog && (
        <QueueItem status="unknown" title="No broker is configured">
          Retained versions and consumer groups are not known until the configuration names one.
        </QueueItem>
      )}
      {ailing.map(({ source, error, evidenceAt }) => (
        <QueueItem
          key={source}
          status="unknown"
          title={`${source === 'registry' ? 'The registry' : source} ${error !== null ? 'can’t be read' : evidenceAt === null ? 'has not been read yet' : 'is stale'}`}
          aside={
            evidenceAt !== null && (
              <>
                Last read <RelativeTime at={evidenceAt} />
              </>
            )
          }
        >
          {error ??
            (syncing
              ? 'A sync is running.'
              : 'Press Sync now. If that changes nothing, check that a worker is running.')}
        </QueueItem>
      ))}
      {gaps.map(({ kind, total, names }) => {
        const { title, nextStep, href } = GAPS[kind];
        const words = formatCount(total, ...title);
        return (
          <QueueItem key={kind} status="unknown" title={href ? <Link href={href(env)}>{words}</Link> : words}>
            <p className="font-mono text-xs leading-5">{listed(names, total)}</p>
            <p>{nextStep}</p>
          </QueueItem>
        );
      })}
    </Queue>
  );
}
