'use client';

import { Menu, Search } from 'lucide-react';
import { Dialog } from 'radix-ui';
import { useEffect, useState, type ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { ENVIRONMENT_COOKIE } from '@/lib/client/session';
import { useApi } from '@/lib/client/use-api';
import { useShortcut } from '@/lib/client/use-shortcut';
import { ViewerContext } from '@/lib/client/use-viewer';
import { Logo } from './logo';
import { Palette } from './palette';
import { Sidebar } from './sidebar';

export function Frame({ env, children }: { env: string; children: ReactNode }): ReactNode {
  const { data: session } = useApi('GET /api/session', {});
  const [overlay, setOverlay] = useState<'drawer' | 'palette'>();
  const close = () => setOverlay(undefined);
  useShortcut('k', () => setOverlay(overlay === 'palette' ? undefined : 'palette'), { mod: true });
  useEffect(() => {
    document.cookie = `${ENVIRONMENT_COOKIE}=${encodeURIComponent(env)}; path=/; max-age=31536000; samesite=lax`;
  }, [env]);
  if (!session) return null;

  const sidebar = <Sidebar env={env} session={session} onSearch={() => setOverlay('palette')} onNavigate={close} />;
  return (
    <ViewerContext value={session.actor}>
      <a href="#content" className="fixed top-2 left-2 overlay px-3 py-2 font-medium not-focus:-translate-y-24">
        Skip to content
      </a>
      <aside aria-label="Sidebar" className="fixed inset-y-0 w-58 border-r max-lg:hidden">
        {sidebar}
      </aside>
      <header className="sticky top-0 z-30 flex h-12 items-center gap-2 border-b bg-subtle px-3 lg:hidden">
        <Dialog.Root open={overlay === 'drawer'} onOpenChange={(open) => setOverlay(open ? 'drawer' : undefined)}>
          <Dialog.Trigger asChild>
            <Button variant="ghost" size="icon" aria-label="Open the menu">
              <Menu />
            </Button>
          </Dialog.Trigger>
          <Dialog.Portal>
            <Dialog.Overlay className="fixed inset-0 z-40 bg-scrim" />
            <Dialog.Content
              aria-describedby={undefined}
              className="fixed inset-y-0 left-0 z-40 w-64 border-r shadow-overlay"
            >
              <Dialog.Title className="sr-only">Menu</Dialog.Title>
              {sidebar}
            </Dialog.Content>
          </Dialog.Portal>
        </Dialog.Root>
        <Logo />
        <span className="flex-1 truncate text-right text-muted">{env}</span>
        <Button variant="ghost" size="icon" aria-label="Jump to" onClick={() => setOverlay('palette')}>
          <Search />
        </Button>
      </header>
      <main
        id="content"
        tabIndex={-1}
        className="flex min-w-0 flex-col gap-5 p-4 outline-none lg:ml-58 lg:px-8 lg:py-6"
      >
        {children}
      </main>
      <Palette env={env} environments={session.environments} open={overlay === 'palette'} onClose={close} />
    </ViewerContext>
  );
}
