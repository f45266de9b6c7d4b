import clsx from 'clsx';
import { ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from './link';
import { Tabs, type Tab } from './tabs';

interface Props {
  /** Also the browser tab's title. */
  title: string;
  /** For a title that is an identifier. */
  mono?: boolean;
  /** The pages above this one. */
  breadcrumb?: readonly { label: string; href: string }[];
  badges?: ReactNode;
  description?: ReactNode;
  action?: ReactNode;
  tabs?: readonly Tab[];
}

export function PageHeader({ title, mono, breadcrumb = [], badges, description, action, tabs }: Props): ReactNode {
  return (
    <header className="flex flex-col gap-3">
      <title>{`${title} · Readership`}</title>
      {breadcrumb.length > 0 && (
        <nav aria-label="Breadcrumb" className="-mb-1">
          <ol className="flex items-center gap-1 text-muted">
            {breadcrumb.map(({ label, href }) => (
              <li key={href} className="flex min-w-0 items-center gap-1">
                <Link href={href} className="truncate rounded-xs py-0.5 hover:text-ink">
                  {label}
                </Link>
                <ChevronRight className="size-3.5" />
              </li>
            ))}
            <li aria-current="page" className="truncate text-ink">
              {title}
            </li>
          </ol>
        </nav>
      )}
      <div className="flex flex-wrap items-start justify-between gap-3">
        <div className="min-w-0 flex-1 basis-64">
          <div className="flex min-h-8 flex-wrap items-center gap-x-2.5 gap-y-1">
            <h1 className={clsx('text-xl font-semibold tracking-tight wrap-anywhere', mono && 'font-mono')}>{title}</h1>
            {badges}
          </div>
          {description && <div className="max-w-3xl text-muted">{description}</div>}
        </div>
        {action && <div className="flex flex-wrap items-center gap-2">{action}</div>}
      </div>
      {tabs && <Tabs label="Sections" tabs={tabs} />}
    </header>
  );
}
