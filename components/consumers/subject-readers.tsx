'use client';

import { Users } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { DataTable } from '@/components/ui/data-table';
import { EmptyState } from '@/components/ui/empty-state';
import { Loaded } from '@/components/ui/loaded';
import { TopicLink } from '@/components/ui/name-links';
import { RelativeTime } from '@/components/ui/relative-time';
import { SearchBox } from '@/components/ui/search-box';
import { Section } from '@/components/ui/section';
import { useApi, useApiMutation } from '@/lib/client/use-api';
import { useFilters } from '@/lib/client/use-filters';
import { useRefusal } from '@/lib/client/use-viewer';
import { ClaimDialog } from './claim-dialog';
import { ConfirmUnreadDialog } from './confirm-unread-dialog';
import { readerFilters } from './consumer-filters';
import { FlowGraph } from './flow-graph';
import { ReaderGrid, type Grid } from './reader-grid';
import { RetireDialog } from './retire-dialog';

interface Props {
  env: string;
  subject: string;
}

export function SubjectReaders({ env, subject }: Props): ReactNode {
  const { filters, setFilters, pagingOf } = useFilters(readerFilters);
  return (
    <Loaded query={useApi('GET /api/environments/{env}/subjects/{subject}/readers', { env, subject, ...filters })}>
      {(grid) => (
        <>
          {grid.readerTotal > 0 && (
            <Section
              title="Who uses which field"
              description="Each field of the latest version, against each service version that counts as running."
              action={
                <SearchBox label="Search fields" value={filters.search} onChange={(search) => setFilters({ search })} />
              }
            >
              <ReaderGrid
                subject={subject}
                grid={grid}
                fieldPaging={pagingOf(grid.total)}
                readerPaging={{
                  page: filters.readerPage,
                  pageSize: grid.readerPageSize,
                  total: grid.readerTotal,
                  onPage: (readerPage) => setFilters({ readerPage, page: filters.page }),
                }}
              />
            </Section>
          )}
          {grid.unclaimedGroups.length > 0 && (
            <UnclaimedGroups env={env} subject={subject} groups={grid.unclaimedGroups} />
          )}
          {grid.readerTotal + grid.unclaimedGroups.length === 0 && (
            <NoReaders env={env} subject={subject} confirmation={grid.confirmation} />
          )}
          <Section title="Flow">
            <FlowGraph env={env} kind="subject" name={subject} />
          </Section>
        </>
      )}
    </Loaded>
  );
}

function UnclaimedGroups({ env, subject, groups }: Props & { groups: Grid['unclaimedGroups'] }): ReactNode {
  return (
    <Section
      title="Unclaimed groups"
      count={groups.length}
      description="Each may use any field, so no removal is safe until it is claimed or retired."
    >
      <DataTable
        label="Unclaimed groups"
        rows={groups}
        rowKey={({ group, topic }) => `${group} ${topic}`}
        columns={[
          { header: 'Group', className: 'font-mono', cell: ({ group }) => group },
          { header: 'Topic', secondary: true, cell: ({ topic }) => <TopicLink topic={topic} /> },
          {
            header: 'Actions',
            kind: 'actions',
            cell: ({ group }) => (
              <div className="flex justify-end gap-1.5">
                <ClaimDialog env={env} groups={[group]} subject={subject} />
                <RetireDialog env={env} groups={[group]} />
              </div>
            ),
          },
        ]}
      />
    </Section>
  );
}

function NoReaders({ env, subject, confirmation }: Props & Pick<Grid, 'confirmation'>): ReactNode {
  const withdraw = useApiMutation('DELETE /api/environments/{env}/subjects/{subject}/unread', {
    done: 'Confirmation taken back',
  });
  const refusal = useRefusal('inventory');
  return (
    <Card flush>
      {confirmation ? (
        <EmptyState
          icon={Users}
          title="Nobody reads this subject"
          action={
            <Button
              size="sm"
              pending={withdraw.pending}
              disabledReason={refusal}
              onClick={() => withdraw.run({ env, subject })}
            >
              Take this back
            </Button>
          }
        >
          {confirmation.confirmedBy} confirmed it <RelativeTime at={confirmation.confirmedAt} />: {confirmation.reason}
        </EmptyState>
      ) : (
        <EmptyState
          icon={Users}
          title="No known reader"
          command="readership record-deployment --version VERSION"
          action={<ConfirmUnreadDialog env={env} subject={subject} />}
        >
          A change that could hurt a reader stays unknown until one is recorded, or the owner confirms that there is
          none.
        </EmptyState>
      )}
    </Card>
  );
}
