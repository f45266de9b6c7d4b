'use client';

import { Search } from 'lucide-react';
import type { ReactNode } from 'react';
import { Kbd } from '@/components/ui/kbd';
import { Tag } from '@/components/ui/tag';
import type { ApiOutput } from '@/lib/client/api';
import { useApi } from '@/lib/client/use-api';
import { useHydrated } from '@/lib/client/use-hydrated';
import { AccountMenu } from './account-menu';
import { AREAS, type Area } from './areas';
import { EnvironmentSwitcher } from './environment-switcher';
import { Logo } from './logo';
import { Navigation } from './navigation';
import { SyncStatus } from './sync-status';

interface Props {
  env: string;
  session: ApiOutput<'GET /api/session'>;
  onSearch: () => void;
  onNavigate: () => void;
}

export function Sidebar({ env, session, onSearch, onNavigate }: Props): ReactNode {
  const reviews = useApi('GET /api/environments/{env}/waiting-reviews', { env }, { poll: () => 30_000 });
  const notifications = useApi('GET /api/notifications', { pageSize: 1 }, { poll: () => 30_000 });
  const waiting = new Map<Area, number | undefined>([
    [AREAS.reviews, reviews.data?.count],
    [AREAS.notifications, notifications.data?.unread],
  ]);
  const hydrated = useHydrated();
  return (
    <div className="flex h-full flex-col gap-2 overflow-y-auto bg-subtle p-3">
      <div className="mb-1 flex h-9 shrink-0 items-center justify-between px-1.5">
        <Logo />
        {session.demo && <Tag>Demo</Tag>}
      </div>
      <EnvironmentSwitcher env={env} names={session.environments} />
      <button
        disabled={!hydrated}
        onClick={onSearch}
        aria-keyshortcuts="Control+K Meta+K"
        className="flex h-8 shrink-0 items-center gap-2.5 rounded-md px-2 font-medium text-muted hover:bg-hover hover:text-ink"
      >
        <Search />
        <span className="flex-1 text-left">Jump to…</span>
        <Kbd>{hydrated && navigator.userAgent.includes('Mac') ? '⌘ K' : 'Ctrl K'}</Kbd>
      </button>
      <Navigation env={env} waiting={waiting} onNavigate={onNavigate} />
      <div className="flex-1" />
      <SyncStatus key={env} env={env} />
      <AccountMenu demo={session.demo} />
    </div>
  );
}
