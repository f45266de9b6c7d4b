import type { ReactNode } from 'react';
import { formatDay } from '@/lib/client/format';

interface Count {
  at: string;
  blocking: number;
  unknown: number;
}

const MAX_BARS = 16;

/** A bar for each change in the number of readers in the way, then the first and the last count in words. */
export function BlockerHistory({ history }: { history: readonly Count[] }): ReactNode {
  const [first, last] = [history[0], history.at(-1)];
  if (!first || !last) return null;
  const totalOf = ({ blocking, unknown }: Count) => blocking + unknown;
  const bars = history.slice(-MAX_BARS);
  const most = Math.max(1, ...bars.map(totalOf));
  const describe = ({ at, blocking, unknown }: Count) => `${formatDay(at)}: ${blocking} blocking, ${unknown} unknown`;
  return (
    <span className="inline-flex items-end gap-2 align-middle whitespace-nowrap">
      <span
        role="img"
        aria-label={bars.map(describe).join('; ')}
        className="flex h-5 gap-0.5 border-b border-line-strong"
      >
        {bars.map((count, index) => (
          <span key={index} title={describe(count)} className="flex w-2 flex-col justify-end">
            {count.unknown > 0 && (
              <span className="hatched border border-unknown" style={{ height: `${(100 * count.unknown) / most}%` }} />
            )}
            <span className="bg-blocked" style={{ height: `${(100 * count.blocking) / most}%` }} />
          </span>
        ))}
      </span>
      <span className="text-muted tabular-nums">
        {first === last ? totalOf(last) : `${totalOf(first)} → ${totalOf(last)}`} since {formatDay(first.at)}
      </span>
    </span>
  );
}
