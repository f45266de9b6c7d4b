import { ArrowRight, GitCompareArrows, ListX, Stamp } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from '@/components/ui/link';
import { routes } from '@/lib/client/routes';

const JOBS = [
  {
    title: 'Review a diff',
    about: 'What changed, and who can read which version.',
    Icon: GitCompareArrows,
    href: routes.subjects,
  },
  {
    title: 'Approve a risky change',
    about: 'Sign off on a new unit, default or meaning.',
    Icon: Stamp,
    href: routes.reviews,
  },
  {
    title: 'Audit a removal',
    about: 'Which consumers still block a field’s removal.',
    Icon: ListX,
    href: routes.fields,
  },
];

export function Jobs({ env }: { env: string }): ReactNode {
  return (
    <nav aria-label="Jobs" className="grid gap-3 md:grid-cols-3">
      {JOBS.map(({ title, about, Icon, href }) => (
        <Link
          key={title}
          href={href(env)}
          className="group flex items-start gap-3 rounded-lg border p-3 hover:border-line-strong hover:bg-subtle"
        >
          <span className="rounded-md bg-accent-soft p-2 text-accent">
            <Icon />
          </span>
          <span className="min-w-0 flex-1">
            <span className="block font-medium">{title}</span>
            <span className="block text-xs text-muted">{about}</span>
          </span>
          <ArrowRight className="mt-0.5 size-3.5 text-muted group-hover:text-ink" />
        </Link>
      ))}
    </nav>
  );
}
