import clsx from 'clsx';
import { CircleCheck, CircleHelp, CircleMinus, Info, OctagonX, TriangleAlert, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';

/** The four verdicts, and two tones for states that are no verdict. */
export type Status = 'safe' | 'blocked' | 'needs-review' | 'unknown' | 'info' | 'neutral';

export const STATUS_LOOKS: Record<Status, { word: string; Icon: LucideIcon; text: string; box: string }> = {
  safe: { word: 'Safe', Icon: CircleCheck, text: 'text-safe', box: 'border-safe-line bg-safe-soft' },
  blocked: { word: 'Blocked', Icon: OctagonX, text: 'text-blocked', box: 'border-blocked-line bg-blocked-soft' },
  'needs-review': {
    word: 'Needs review',
    Icon: TriangleAlert,
    text: 'text-review',
    box: 'border-review-line bg-review-soft',
  },
  unknown: { word: 'Unknown', Icon: CircleHelp, text: 'text-unknown', box: 'border-line-strong hatched' },
  info: { word: 'Note', Icon: Info, text: 'text-accent', box: 'border-accent/25 bg-accent-soft' },
  neutral: { word: 'None', Icon: CircleMinus, text: 'text-muted', box: 'border-line bg-subtle' },
};

/** Children replace the status's own word: "Clear", "Approved". */
export function StatusBadge({ status, children }: { status: Status; children?: ReactNode }): ReactNode {
  const { word, Icon, text, box } = STATUS_LOOKS[status];
  return (
    <span
      className={clsx(
        'inline-flex h-5 shrink-0 items-center gap-1 rounded-full border pr-2 pl-1 align-middle text-xs font-medium whitespace-nowrap',
        text,
        box,
      )}
    >
      <Icon className="size-3.5" />
      {children ?? word}
    </span>
  );
}
