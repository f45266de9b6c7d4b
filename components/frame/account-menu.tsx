'use client';

import { ChevronsUpDown, LogOut, Monitor, Moon, Sun, Users } from 'lucide-react';
import { useTheme } from 'next-themes';
import type { ReactNode } from 'react';
import { Menu, MenuChoice, MenuItem, MenuSeparator } from '@/components/ui/menu';
import { signOut } from '@/lib/client/session';
import { useHydrated } from '@/lib/client/use-hydrated';
import { useToast } from '@/lib/client/use-toast';
import { useViewer } from '@/lib/client/use-viewer';
import { messageOf } from '@/lib/domain/failure';

const THEMES = [
  {
    value: 'system',
    label: (
      <>
        <Monitor /> System
      </>
    ),
  },
  {
    value: 'light',
    label: (
      <>
        <Sun /> Light
      </>
    ),
  },
  {
    value: 'dark',
    label: (
      <>
        <Moon /> Dark
      </>
    ),
  },
];

export function AccountMenu({ demo }: { demo: boolean }): ReactNode {
  const { name, role, teams } = useViewer();
  const { theme, setTheme } = useTheme();
  const toast = useToast();
  const leave = (next?: string) => void signOut(next).catch((error: unknown) => toast(messageOf(error), 'failed'));
  const trigger = (
    <button
      disabled={!useHydrated()}
      className="flex shrink-0 items-center gap-2 rounded-md p-1.5 text-left hover:bg-hover"
    >
      <span
        aria-hidden
        className="grid size-7 shrink-0 place-items-center rounded-full bg-accent-soft font-semibold text-accent uppercase"
      >
        {name.charAt(0)}
      </span>
      <span className="sr-only">Account: </span>
      <span className="min-w-0 flex-1 text-xs">
        <span className="block truncate font-medium">{name}</span>
        <span className="block truncate text-muted first-letter:uppercase">{[role, ...teams].join(' · ')}</span>
      </span>
      <ChevronsUpDown className="size-3.5 text-muted" />
    </button>
  );
  return (
    <Menu trigger={trigger}>
      <MenuChoice label="Theme" value={theme} options={THEMES} onChange={setTheme} />
      <MenuSeparator />
      {demo && (
        <MenuItem onSelect={() => leave(location.pathname + location.search)}>
          <Users /> Switch role
        </MenuItem>
      )}
      <MenuItem onSelect={() => leave()}>
        <LogOut /> Sign out
      </MenuItem>
    </Menu>
  );
}
