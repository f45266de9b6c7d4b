'use client';

import { usePathname } from 'next/navigation';
import type { ReactNode } from 'react';
import { Link } from '@/components/ui/link';
import { formatNumber } from '@/lib/client/format';
import { areaAt, ENVIRONMENT_AREAS, ORGANISATION_AREAS, type Area } from './areas';

interface Props {
  env: string;
  /** How many things wait in an area. */
  waiting: ReadonlyMap<Area, number | undefined>;
  onNavigate: () => void;
}

export function Navigation({ env, waiting, onNavigate }: Props): ReactNode {
  const current = areaAt(usePathname(), env);
  const item = (area: Area) => (
    <li key={area.label}>
      <Link
        href={area.href(env)}
        onClick={onNavigate}
        aria-current={area === current ? 'page' : undefined}
        className="flex h-8 items-center gap-2.5 rounded-md px-2 font-medium text-muted hover:bg-hover hover:text-ink aria-[current]:bg-hover aria-[current]:text-ink"
      >
        <area.Icon />
        {area.label}
        {(waiting.get(area) ?? 0) > 0 && (
          <span className="ml-auto min-w-5 rounded-full bg-accent-solid px-1.5 py-0.5 text-center text-xs text-on-accent tabular-nums">
            {formatNumber(waiting.get(area) ?? 0)}
            <span className="sr-only"> waiting</span>
          </span>
        )}
      </Link>
    </li>
  );
  return (
    <nav aria-label="Areas" className="space-y-2">
      <ul className="space-y-0.5">{ENVIRONMENT_AREAS.map(item)}</ul>
      <ul className="space-y-0.5 border-t pt-2">{ORGANISATION_AREAS.map(item)}</ul>
    </nav>
  );
}
