'use client';

import { ArrowLeftRight, ArrowRight, GitCompareArrows } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { EmptyState } from '@/components/ui/empty-state';
import { Fold } from '@/components/ui/fold';
import { Loaded } from '@/components/ui/loaded';
import { ReviewLink, ServiceLink } from '@/components/ui/name-links';
import { SegmentedControl } from '@/components/ui/segmented-control';
import { StatusBadge } from '@/components/ui/status-badge';
import { Toolbar } from '@/components/ui/toolbar';
import { VerdictBanner } from '@/components/ui/verdict-banner';
import { ReasonList } from '@/components/verdicts/reason-list';
import type { ApiOutput } from '@/lib/client/api';
import { formatCount } from '@/lib/client/format';
import { useApi } from '@/lib/client/use-api';
import { useFilters } from '@/lib/client/use-filters';
import { asSentence } from '@/lib/domain/compatibility/direction-words';
import { BothDirections } from './both-directions';
import { HistoryCheck } from './history-check';
import { Proposal } from './proposal';
import { SchemaDiff } from './schema-diff';
import { diffFilters, type SubjectProps } from './subject-filters';
import { VersionSelect } from './version-select';

type Diff = ApiOutput<'GET /api/environments/{env}/subjects/{subject}/diff'>;

const SOURCES = [
  { value: 'versions', label: 'Two versions' },
  { value: 'proposal', label: 'A proposal' },
] as const;

export function DiffPage({ env, subject }: SubjectProps): ReactNode {
  const { filters, setFilters } = useFilters(diffFilters);
  const { propose } = filters;
  const query = useApi(
    'GET /api/environments/{env}/subjects/{subject}/diff',
    { env, subject, before: filters.before, after: filters.after },
    { enabled: !propose },
  );
  const { before = query.data?.before, after = query.data?.after } = filters;
  const source = (
    <SegmentedControl
      label="Compare"
      value={propose ? 'proposal' : 'versions'}
      options={SOURCES}
      onChange={(chosen) => setFilters({ propose: chosen === 'proposal', before: null, after: null })}
    />
  );

  if (propose) return <Proposal env={env} subject={subject} toolbarEnd={source} />;
  return (
    <>
      <Toolbar end={source}>
        <VersionSelect
          {...{ env, subject }}
          label="Before"
          value={before}
          onChange={(to) => setFilters({ before: to, after })}
        />
        <ArrowRight className="text-muted" />
        <VersionSelect
          {...{ env, subject }}
          label="After"
          value={after}
          onChange={(to) => setFilters({ before, after: to })}
        />
        <Button
          variant="ghost"
          size="icon"
          aria-label="Swap the two"
          onClick={() => setFilters({ before: after, after: before })}
        >
          <ArrowLeftRight />
        </Button>
      </Toolbar>
      <Loaded query={query}>
        {(data) =>
          data.before === data.after ? (
            <EmptyState
              icon={GitCompareArrows}
              title={`Both sides are v${data.after}`}
              action={<Button onClick={() => setFilters({ propose: true })}>Compare a proposal with it</Button>}
            >
              Choose two different versions, if the subject has them, or try a change of your own.
            </EmptyState>
          ) : (
            <>
              <Verdict data={data} />
              <Readers readers={data.readers} />
              <ReasonList env={env} reasons={data.gaps} />
              <BothDirections diff={data.diff} />
              <SchemaDiff key={`${data.before} ${data.after}`} subject={subject} diff={data.diff} afterIsRegistered />
              <HistoryCheck {...{ env, subject }} check={data.history} version={data.after} />
            </>
          )
        }
      </Loaded>
    </>
  );
}

/** The schemas' own answer, unless deployed readers make it worse. */
function Verdict({ data }: { data: Diff }): ReactNode {
  const { judgement, readers, gaps, history, approval, reviewId } = data;
  const review = reviewId !== undefined && <ReviewLink id={reviewId} />;
  const count = (status: string) => readers.filter((reader) => reader.status === status).length;
  const [hurt, unknown] = [count('blocked'), count('unknown')];
  const ofAll = `${hurt} of ${formatCount(readers.length, 'deployed reader')}`;
  const own = asSentence(judgement.summary);
  const olderInUse =
    history.olderBreaks.some(({ affected }) => affected) && ' It breaks an older version that is still in use.';

  if (hurt > 0) {
    return (
      <VerdictBanner verdict="blocked" title={`${ofAll} would break on v${data.after} data`} action={review}>
        {judgement.verdict === 'safe' ? 'The subject’s mode allows it all the same.' : own}
      </VerdictBanner>
    );
  }
  if (judgement.verdict !== 'blocked' && unknown + gaps.length > 0) {
    const who = unknown > 0 ? formatCount(unknown, 'deployed reader') : 'a reader that we can’t see';
    return (
      <VerdictBanner verdict="unknown" title={`${who} may be hurt`} action={review}>
        {own}
      </VerdictBanner>
    );
  }
  const isSigned = judgement.verdict === 'needs-review' && approval === 'approved';
  return (
    <VerdictBanner
      verdict={isSigned ? 'safe' : judgement.verdict}
      word={isSigned ? 'Approved' : judgement.word}
      title={judgement.summary}
      action={review}
    >
      {judgement.verdict === 'needs-review' &&
        approval === 'baseline' &&
        'The change was there before the first sync, so it opened no review. '}
      {judgement.verdict === 'safe' && readers.length > 0 && 'This change breaks no deployed reader.'}
      {olderInUse}
    </VerdictBanner>
  );
}

function Readers({ readers }: Pick<Diff, 'readers'>): ReactNode {
  const troubled = readers.filter(({ status }) => status !== 'safe');
  const clear = readers.filter(({ status }) => status === 'safe');
  if (troubled.length === 0) return null;
  const row = ({ service, serviceVersion, team, status, summary }: Diff['readers'][number], index: number) => (
    <div key={index} className="grid items-start gap-x-4 gap-y-1 md:grid-cols-[5.5rem_1fr_3fr]">
      <span>
        <StatusBadge status={status}>{{ blocked: 'Breaks', unknown: 'Unknown', safe: 'Clear' }[status]}</StatusBadge>
      </span>
      <span className="min-w-0">
        <ServiceLink service={service} /> <span className="font-mono">{serviceVersion}</span>{' '}
        <span className="text-muted">{team}</span>
      </span>
      <span className="min-w-0 wrap-anywhere">{summary}</span>
    </div>
  );
  return (
    <Card title="Deployed readers">
      {troubled.map(row)}
      {clear.length > 0 && <Fold summary={`${clear.length} clear`}>{clear.map(row)}</Fold>}
    </Card>
  );
}
