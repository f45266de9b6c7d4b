'use client';

import { CircleCheck, GitPullRequest } from 'lucide-react';
import type { ReactNode } from 'react';
import { ButtonLink } from '@/components/ui/button';
import { DataTable, type Column } from '@/components/ui/data-table';
import { EmptyState } from '@/components/ui/empty-state';
import { Select } from '@/components/ui/fields';
import { Loaded } from '@/components/ui/loaded';
import { ReviewLink, SubjectLink } from '@/components/ui/name-links';
import { PageHeader } from '@/components/ui/page-header';
import { RelativeTime } from '@/components/ui/relative-time';
import { Tags } from '@/components/ui/tag';
import { Toolbar } from '@/components/ui/toolbar';
import type { ApiOutput } from '@/lib/client/api';
import { routes } from '@/lib/client/routes';
import { useApi } from '@/lib/client/use-api';
import { useFilters } from '@/lib/client/use-filters';
import { ANY_APPROVER, REVIEW_STATES } from '@/lib/domain/review/review-state';
import { STATE_WORDS, teamInWords } from '@/lib/domain/review/review-words';
import { KindTag, StateBadge } from './review-badges';
import { reviewFilters } from './review-data';

type Row = ApiOutput<'GET /api/environments/{env}/reviews'>['rows'][number];

const VIEWS = [
  { view: 'waiting', label: 'Waiting for my team' },
  { view: 'mine', label: 'Opened by me' },
  { view: 'all', label: 'All' },
] as const;

const COLUMNS: Column<Row>[] = [
  { header: 'No.', kind: 'numeric', secondary: true, className: 'w-px text-muted', cell: ({ id }) => id },
  {
    header: 'Review',
    className: 'min-w-40 py-2 wrap-anywhere',
    cell: (review) => (
      <>
        <ReviewLink id={review.id}>{review.title}</ReviewLink> <KindTag {...review} />
      </>
    ),
  },
  {
    header: 'Subject',
    secondary: true,
    className: 'max-w-56 truncate',
    cell: ({ subject }) => <SubjectLink subject={subject} />,
  },
  { header: 'State', cell: ({ state }) => <StateBadge state={state} /> },
  {
    header: 'Waiting for',
    secondary: true,
    className: '*:flex-nowrap',
    cell: ({ waitingFor }) => <Tags names={inShort(waitingFor)} none="Nobody" />,
  },
  {
    header: 'Author',
    secondary: true,
    className: 'max-w-44 truncate text-muted',
    cell: ({ authors }) => authors.join(', ') || 'Not known',
  },
  {
    header: 'Opened',
    secondary: true,
    className: 'text-muted',
    cell: ({ openedAt }) => <RelativeTime at={openedAt} />,
  },
];

function inShort(teams: readonly string[]): string[] {
  const names = teams.toSorted((a, b) => Number(a === ANY_APPROVER) - Number(b === ANY_APPROVER)).map(teamInWords);
  return names.length > 2 ? [...names.slice(0, 1), `${names.length - 1} more`] : names;
}

export function ReviewInbox({ env }: { env: string }): ReactNode {
  const { filters, setFilters, pagingOf } = useFilters(reviewFilters);
  const reviews = useApi('GET /api/environments/{env}/reviews', { env, ...filters });
  const empty =
    filters.view === 'waiting' ? (
      <EmptyState
        icon={CircleCheck}
        title="Nothing waits for your team"
        action={<ButtonLink href={routes.reviews(env, { view: 'all' })}>See all reviews</ButtonLink>}
      >
        A review comes here when your team owns its subject, or reads a field whose meaning it changes.
      </EmptyState>
    ) : (
      <EmptyState
        icon={GitPullRequest}
        title={filters.view === 'mine' ? 'You have opened no review' : 'No reviews yet'}
        command="readership check SUBJECT FILE --author EMAIL"
      >
        A check opens one when it finds a change of meaning. You can also paste a proposal on a subject’s Diff tab.
      </EmptyState>
    );
  return (
    <>
      <PageHeader
        title="Reviews"
        description="Changes that pass every schema check and may still alter what a value means."
        tabs={VIEWS.map(({ view, label }) => ({
          label,
          href: routes.reviews(env, view === 'waiting' ? {} : { view }),
          current: view === filters.view,
          count: view === 'waiting' ? reviews.data?.waiting : undefined,
        }))}
      />
      {filters.view !== 'waiting' && (
        <Toolbar>
          <Select
            label="State"
            hideLabel
            value={filters.state ?? ''}
            options={[
              { value: '', label: 'In any state' },
              ...REVIEW_STATES.map((value) => ({ value, label: STATE_WORDS[value] })),
            ]}
            onChange={(event) =>
              setFilters({ state: REVIEW_STATES.find((state) => state === event.target.value) ?? null })
            }
          />
        </Toolbar>
      )}
      <Loaded query={reviews}>
        {({ rows, total }) => (
          <DataTable
            label="Reviews"
            rows={rows}
            columns={COLUMNS}
            rowKey={({ id }) => id}
            paging={pagingOf(total)}
            onClearFilters={filters.state && (() => setFilters({ state: null }))}
            empty={empty}
          />
        )}
      </Loaded>
    </>
  );
}
