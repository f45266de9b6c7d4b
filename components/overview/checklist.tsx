import clsx from 'clsx';
import { Circle, CircleCheck, CircleDashed, LoaderCircle, OctagonX, Sparkles } from 'lucide-react';
import type { ReactNode } from 'react';
import { CoverageMeter } from '@/components/topics/coverage-meter';
import { ButtonLink } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { CopyCommand } from '@/components/ui/copy-command';
import { Link } from '@/components/ui/link';
import { SubjectLink, TopicLink } from '@/components/ui/name-links';
import type { ApiOutput } from '@/lib/client/api';
import { formatCount } from '@/lib/client/format';
import { routes } from '@/lib/client/routes';
import { shellCommand } from '@/lib/client/shell-command';
import { describeCoverage } from '@/lib/client/describe-coverage';

type FirstRun = NonNullable<ApiOutput<'GET /api/environments/{env}/overview'>['firstRun']>;
type Status = ApiOutput<'GET /api/environments/{env}/sync'>;
type Source = Status['sources'][number];

const STATES = {
  done: { word: 'Done', Icon: CircleCheck, look: 'text-safe' },
  running: { word: 'Running', Icon: LoaderCircle, look: 'animate-spin text-accent' },
  partly: { word: 'Partly done', Icon: CircleDashed, look: 'text-accent' },
  failed: { word: 'Failed', Icon: OctagonX, look: 'text-blocked' },
  ready: { word: 'Ready', Icon: Sparkles, look: 'text-accent' },
  open: { word: 'To do', Icon: Circle, look: 'text-muted' },
};

function Step({
  state,
  title,
  children,
}: {
  state: keyof typeof STATES;
  title: string;
  children: ReactNode;
}): ReactNode {
  const { word, Icon, look } = STATES[state];
  return (
    <li className="grid grid-cols-[auto_1fr] gap-x-3 gap-y-1 px-4 py-3 md:grid-cols-[auto_13rem_1fr]">
      <Icon className={clsx('mt-0.5', look)} />
      <p className="font-medium">
        <span className="sr-only">{word}: </span>
        {title}
      </p>
      <div className="flex min-w-0 flex-col items-start gap-2 wrap-anywhere text-muted max-md:col-start-2">
        {children}
      </div>
    </li>
  );
}

function stateOf(sources: readonly Source[]): keyof typeof STATES {
  if (sources.length === 0) return 'open';
  if (sources.some(({ error }) => error !== null)) return 'failed';
  if (sources.some(({ evidenceAt }) => evidenceAt === null)) return 'running';
  return sources.some(({ coverage }) => coverage && coverage.unread !== '0') ? 'partly' : 'done';
}

export function Checklist({ env, firstRun, status }: { env: string; firstRun: FirstRun; status: Status }): ReactNode {
  const { subjects, declared, checked, topic, subject } = firstRun;
  const [registry, logs] = [status.sources.slice(0, 1), status.sources.slice(1)];
  const schemas =
    subjects === 0 && stateOf(registry) === 'done'
      ? 'The registry has no subject yet.'
      : `${formatCount(subjects, 'subject')} found.`;
  return (
    <Card title="Getting started" flush>
      <ol aria-label="Getting started" className="divide-y">
        <Step state={stateOf(registry)} title="Read the schemas">
          {registry[0]?.error ?? (subjects === 0 && stateOf(registry) === 'running' ? 'Asking the registry…' : schemas)}
        </Step>
        <Step state={stateOf(logs)} title="Read the log">
          {logs.length === 0 && (
            <>
              No broker is configured, so retained versions and consumer groups are not known.
              <CopyCommand command="readership serve --registry URL --brokers HOST:PORT" />
            </>
          )}
          {logs.map((log) => (
            <LogProgress key={log.source} log={log} />
          ))}
        </Step>
        <Step state={topic || subject ? 'ready' : 'open'} title="Get a first answer">
          <FirstAnswer env={env} topic={topic} subject={subject} />
        </Step>
        <Step state={declared ? 'done' : 'open'} title="Say who reads what">
          <p>
            <Link href={routes.consumers(env, { tab: 'groups' })}>Claim a consumer group</Link>, or draft a manifest in
            a service’s repository and record it at each deployment.
          </p>
          {!declared && <CopyCommand command="readership init && readership record-deployment --version VERSION" />}
        </Step>
        <Step state={checked ? 'done' : 'open'} title="Check a change">
          <p>
            Give a pipeline <Link href={routes.settings({ tab: 'tokens' })}>an API token</Link> as{' '}
            <code>READERSHIP_TOKEN</code>, and ask before each schema is registered.
          </p>
          {!checked && (
            <CopyCommand command={shellCommand('readership', 'check', subject?.name ?? 'SUBJECT', 'FILE')} />
          )}
        </Step>
      </ol>
    </Card>
  );
}

function LogProgress({ log }: { log: Source }): ReactNode {
  const { source, error, coverage, evidenceAt } = log;
  const waiting = evidenceAt === null ? 'listing its topics and groups…' : 'it has no topic yet';
  return (
    <>
      <p>
        <span className="font-mono">{source}</span>: {error ?? (coverage ? describeCoverage(log) : waiting)}
      </p>
      {coverage && coverage.unread !== '0' && (
        <CoverageMeter coverage={coverage} label={`Read of ${source}`} className="w-56" />
      )}
    </>
  );
}

function FirstAnswer({ env, topic, subject }: { env: string } & Pick<FirstRun, 'topic' | 'subject'>): ReactNode {
  if (!topic && !subject) return 'It shows here as soon as a subject has been read. Nothing needs declaring first.';
  return (
    <>
      <p className="text-ink">
        {topic?.subject === undefined ? (
          subject && (
            <>
              <SubjectLink subject={subject.name} /> has {formatCount(subject.versions, 'version')}.
            </>
          )
        ) : (
          <>
            <TopicLink topic={topic.name} /> retains {formatCount(topic.versions.length, 'version')} of{' '}
            <SubjectLink subject={topic.subject} />, and {formatCount(topic.groups, 'group reads', 'groups read')} it.
          </>
        )}
      </p>
      <div className="flex flex-wrap gap-2">
        {topic && (
          <ButtonLink size="sm" variant="primary" href={routes.topic(env, topic.name)}>
            See where each group stands
          </ButtonLink>
        )}
        {subject && subject.versions > 1 && (
          <ButtonLink size="sm" href={routes.diff(env, subject.name)}>
            See what changed
          </ButtonLink>
        )}
        {subject && (
          <ButtonLink size="sm" href={routes.subject(env, subject.name)}>
            Pick a field to remove
          </ButtonLink>
        )}
      </div>
    </>
  );
}
