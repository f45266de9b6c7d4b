'use client';

import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { DataTable, type Column } from '@/components/ui/data-table';
import { EmptyState } from '@/components/ui/empty-state';
import { Link } from '@/components/ui/link';
import { Loaded } from '@/components/ui/loaded';
import { SubjectLink } from '@/components/ui/name-links';
import { PageHeader } from '@/components/ui/page-header';
import { RelativeTime } from '@/components/ui/relative-time';
import { StatusBadge } from '@/components/ui/status-badge';
import type { ApiOutput } from '@/lib/client/api';
import { listFilters } from '@/lib/client/filters';
import { useApi, useApiMutation } from '@/lib/client/use-api';
import { useFilters } from '@/lib/client/use-filters';
import { KIND_TITLES } from '@/lib/domain/notifications/kinds';

type Row = ApiOutput<'GET /api/notifications'>['rows'][number];

const COLUMNS: Column<Row>[] = [
  {
    header: 'What happened',
    cell: ({ kind, path, text, read }) => (
      <div className="flex flex-col gap-0.5 py-1">
        <div className="flex items-center gap-2">
          <Link href={path} className="font-medium text-accent hover:underline">
            {KIND_TITLES[kind]}
          </Link>
          {!read && <StatusBadge status="info">New</StatusBadge>}
        </div>
        <span className="text-muted">{text}</span>
      </div>
    ),
  },
  { header: 'Subject', cell: ({ env, subject }) => env && subject && <SubjectLink env={env} subject={subject} /> },
  { header: 'Environment', secondary: true, cell: ({ env }) => env },
  { header: 'When', cell: ({ at }) => <RelativeTime at={at} /> },
];

export function NotificationList(): ReactNode {
  const { filters, pagingOf } = useFilters(listFilters);
  const notifications = useApi('GET /api/notifications', { page: filters.page });
  const markRead = useApiMutation('POST /api/notifications/read');
  return (
    <>
      <PageHeader
        title="Notifications"
        description="What has happened to your teams' subjects and services, and to your reviews."
        action={
          <Button
            pending={markRead.pending}
            disabledReason={notifications.data?.unread ? undefined : 'You have read them all.'}
            onClick={() => markRead.run({})}
          >
            Mark all as read
          </Button>
        }
      />
      <Loaded query={notifications}>
        {({ rows, total }) => (
          <DataTable
            label="Notifications"
            rows={rows}
            columns={COLUMNS}
            rowKey={({ id }) => id}
            paging={pagingOf(total)}
            empty={
              <EmptyState title="Nothing yet">
                You will hear here when a review needs your team, and when one of its readers is heading for trouble.
              </EmptyState>
            }
          />
        )}
      </Loaded>
    </>
  );
}
