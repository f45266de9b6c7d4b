'use client';

import { createContext, use, useEffect, useState, type ReactNode } from 'react';
import { formatInstant, formatRelative, type Instant } from '@/lib/client/format';

const NowContext = createContext(0);

/** Starts at the server's time, so that hydration finds the same words, and runs on whatever the browser's clock says. */
export function Clock({ renderedAt, children }: { renderedAt: number; children: ReactNode }): ReactNode {
  const [now, setNow] = useState(renderedAt);
  useEffect(() => {
    const skew = renderedAt - Date.now();
    const timer = setInterval(() => setNow(Date.now() + skew), 15_000);
    return () => clearInterval(timer);
  }, [renderedAt]);
  return <NowContext value={now}>{children}</NowContext>;
}

export function useNow(): number {
  return use(NowContext);
}

export function RelativeTime({ at }: { at: Instant }): ReactNode {
  const now = useNow();
  return (
    // A part of the page that hydrates late may find that the clock has moved on.
    <time
      dateTime={new Date(at).toISOString()}
      title={formatInstant(at)}
      className="whitespace-nowrap"
      suppressHydrationWarning
    >
      {formatRelative(at, now)}
    </time>
  );
}
