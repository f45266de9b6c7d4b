'use client';

import type { ReactNode } from 'react';
import { DriftQueue } from '@/components/payloads/drift-queue';
import { usePollWhileSyncing } from '@/components/topics/use-poll-while-syncing';
import { Loaded } from '@/components/ui/loaded';
import { PageHeader } from '@/components/ui/page-header';
import { useApi } from '@/lib/client/use-api';
import { HeldRemovals, Troubles, WaitingReviews } from './change-queues';
import { Checklist } from './checklist';
import { Jobs } from './jobs';
import { BadRecords, Gaps } from './log-queues';

export function Overview({ env }: { env: string }): ReactNode {
  const query = useApi('GET /api/environments/{env}/overview', { env }, usePollWhileSyncing(env));
  const status = useApi('GET /api/environments/{env}/sync', { env }).data;
  return (
    <>
      <PageHeader title="Overview" description={`What needs you in ${env} today.`} />
      <Loaded query={query}>
        {(overview) => {
          if (!status) return null;
          const { firstRun, gaps } = overview;
          const checklist = firstRun && <Checklist env={env} firstRun={firstRun} status={status} />;
          const hasBegun = !firstRun || firstRun.declared || firstRun.checked;
          return (
            <>
              {!hasBegun && checklist}
              <Jobs env={env} />
              <div className="grid items-start gap-4 xl:grid-cols-2">
                <div className="flex min-w-0 flex-col gap-4">
                  <WaitingReviews env={env} />
                  <Troubles env={env} />
                  <BadRecords env={env} overview={overview} status={status} />
                </div>
                <div className="flex min-w-0 flex-col gap-4">
                  <HeldRemovals env={env} />
                  <DriftQueue env={env} />

                  <Gaps env={env} gaps={gaps} status={status} />
                </div>
              </div>
              {hasBegun && checklist}
            </>
          );
        }}
      </Loaded>
    </>
  );
}
