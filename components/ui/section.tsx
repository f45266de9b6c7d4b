import type { ReactNode } from 'react';
import { formatNumber } from '@/lib/client/format';
import { Tag } from './tag';

interface Props {
  title: ReactNode;
  count?: number;
  description?: ReactNode;
  action?: ReactNode;
  children: ReactNode;
}

export function Section({ title, count, description, action, children }: Props): ReactNode {
  return (
    <section className="flex min-w-0 flex-col gap-2.5">
      <div className="flex flex-wrap items-end justify-between gap-2">
        <div className="min-w-0">
          <h2 className="flex items-center gap-2 text-base font-semibold">
            {title} {count !== undefined && <Tag>{formatNumber(count)}</Tag>}
          </h2>
          {description && <p className="mt-0.5 max-w-3xl text-muted">{description}</p>}
        </div>
        {action}
      </div>
      {children}
    </section>
  );
}
