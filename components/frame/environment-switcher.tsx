'use client';

import { ChevronsUpDown, Layers } from 'lucide-react';
import { usePathname, useRouter } from 'next/navigation';
import type { ReactNode } from 'react';
import { Menu, MenuChoice } from '@/components/ui/menu';
import { useHydrated } from '@/lib/client/use-hydrated';
import { areaAt, AREAS, ENVIRONMENT_AREAS } from './areas';

export function EnvironmentSwitcher({ env, names }: { env: string; names: readonly string[] }): ReactNode {
  const router = useRouter();
  const here = areaAt(usePathname(), env);
  // The area carries over, but not the page: the other environment may not have this subject or review.
  const area = ENVIRONMENT_AREAS.find((candidate) => candidate === here) ?? AREAS.overview;
  const trigger = (
    <button
      disabled={!useHydrated()}
      aria-label={`Environment: ${env}`}
      className="flex h-8 w-full shrink-0 items-center gap-2.5 rounded-md border bg-raised px-2 font-medium hover:bg-hover"
    >
      <Layers className="text-muted" />
      <span className="flex-1 truncate text-left">{env}</span>
      <ChevronsUpDown className="size-3.5 text-muted" />
    </button>
  );
  return (
    <Menu trigger={trigger}>
      <MenuChoice
        label="Environment"
        value={env}
        options={names.map((name) => ({ value: name, label: name }))}
        onChange={(name) => router.push(area.href(name))}
      />
    </Menu>
  );
}
