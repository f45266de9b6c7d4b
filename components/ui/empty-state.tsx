import { Inbox, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { CopyCommand } from './copy-command';

interface Props {
  title: string;
  icon?: LucideIcon;
  /** What to run next. Build it with `shellCommand` if it holds a name. */
  command?: string;
  action?: ReactNode;
  children?: ReactNode;
}

export function EmptyState({ title, icon: Icon = Inbox, command, action, children }: Props): ReactNode {
  return (
    <div className="mx-auto flex max-w-xl flex-col items-center gap-3 px-4 py-10 text-center">
      <div className="rounded-lg border bg-subtle p-2 text-muted">
        <Icon className="size-5" />
      </div>
      <div className="space-y-1">
        <p className="text-base font-medium">{title}</p>
        {children && <div className="text-pretty wrap-anywhere text-muted">{children}</div>}
      </div>
      {command && <CopyCommand command={command} />}
      {action}
    </div>
  );
}
