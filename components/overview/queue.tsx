import clsx from 'clsx';
import { ArrowRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from '@/components/ui/link';
import { type Status, STATUS_LOOKS } from '@/components/ui/status-badge';
import { Tag } from '@/components/ui/tag';
import { formatNumber } from '@/lib/client/format';

interface QueueProps {
  title: string;
  total: number;
  /** What it says while it has no items. */
  quiet: ReactNode;
  more?: { label: string; href: string } | false | undefined;
  footer?: ReactNode;
  children: ReactNode;
}

/** Things of one kind that need someone. */
export function Queue({ title, total, quiet, more, footer, children }: QueueProps): ReactNode {
  return (
    <section aria-label={title} className="min-w-0 overflow-clip rounded-lg border">
      <div className="flex min-h-9 items-center justify-between gap-2 border-b bg-subtle px-4">
        <h2 className="flex items-center gap-2 font-semibold">
          {title} {total > 0 && <Tag>{formatNumber(total)}</Tag>}
        </h2>
        {more && (
          <Link href={more.href} className="flex items-center gap-1 rounded-xs py-1 text-xs text-muted hover:text-ink">
            {more.label} <ArrowRight className="size-3.5" />
          </Link>
        )}
      </div>
      {total === 0 ? <p className="px-4 py-2.5 text-muted">{quiet}</p> : <ul className="divide-y">{children}</ul>}
      {footer}
    </section>
  );
}

interface ItemProps {
  status: Status;
  title: ReactNode;
  /** At the right: an age, a date or a button. */
  aside?: ReactNode;
  children?: ReactNode;
}

export function QueueItem({ status, title, aside, children }: ItemProps): ReactNode {
  const { Icon, text } = STATUS_LOOKS[status];
  return (
    <li className="flex items-start gap-3 px-4 py-2.5">
      <Icon className={clsx('mt-0.5', text)} />
      <div className="min-w-0 flex-1 space-y-0.5 wrap-anywhere">
        <div className="flex items-start justify-between gap-3">
          <p className="min-w-0 font-medium">{title}</p>
          {aside && <div className="shrink-0 text-xs leading-5 text-muted">{aside}</div>}
        </div>
        {children && <div className="text-muted">{children}</div>}
      </div>
    </li>
  );
}
