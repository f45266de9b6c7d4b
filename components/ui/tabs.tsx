'use client';

import { usePathname } from 'next/navigation';
import type { ReactNode } from 'react';
import { formatNumber } from '@/lib/client/format';
import { Link } from './link';
import { Tag } from './tag';

export interface Tab {
  label: string;
  href: string;
  count?: number | undefined;
  /** By default, the tab whose path is the page's. Tabs that differ only in their query must say. */
  current?: boolean;
}

export function Tabs({ label, tabs }: { label: string; tabs: readonly Tab[] }): ReactNode {
  const pathname = usePathname();
  return (
    <nav aria-label={label} className="flex gap-5 overflow-x-auto shadow-[inset_0_-1px_var(--color-line)]">
      {tabs.map(({ label, href, count, current = href.split('?')[0] === pathname }) => (
        <Link
          key={href}
          href={href}
          scroll={false}
          aria-current={current ? 'page' : undefined}
          className="flex h-9 shrink-0 items-center gap-1.5 border-b-2 border-transparent font-medium text-muted -outline-offset-2 hover:text-ink aria-[current]:border-accent aria-[current]:text-ink"
        >
          {label} {count !== undefined && <Tag>{formatNumber(count)}</Tag>}
        </Link>
      ))}
    </nav>
  );
}
