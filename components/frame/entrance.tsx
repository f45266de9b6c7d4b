import type { ReactNode } from 'react';
import { Logo } from './logo';

/** The frame of the pages that need no session. */
export function Entrance({
  title,
  description,
  children,
}: {
  title: string;
  description: ReactNode;
  children: ReactNode;
}): ReactNode {
  return (
    <main className="flex min-h-dvh flex-col items-center gap-6 bg-subtle px-4 pt-[14dvh] pb-8">
      <title>{`${title} · Readership`}</title>
      <Logo />
      <div className="flex w-full max-w-sm flex-col gap-5 rounded-xl border bg-canvas p-6">
        <div className="space-y-1">
          <h1 className="text-xl font-semibold tracking-tight">{title}</h1>
          <p className="wrap-anywhere text-muted">{description}</p>
        </div>
        {children}
      </div>
    </main>
  );
}
