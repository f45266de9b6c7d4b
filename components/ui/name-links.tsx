'use client';

import type { ReactNode } from 'react';
import { routes } from '@/lib/client/routes';
import { useEnv } from '@/lib/client/use-env';
import { FieldPath } from './field-path';
import { Link } from './link';

/** `env` defaults to the one in the address. Children replace the name. */
type Props<Names> = Names & { env?: string; children?: ReactNode };

function NameLink({ to, env, children }: Props<{ to: (env: string) => string }>): ReactNode {
  const current = useEnv();
  return (
    <Link href={to(env ?? current)} className="link font-mono wrap-break-word">
      {children}
    </Link>
  );
}

export function SubjectLink({ subject, env, children = subject }: Props<{ subject: string }>): ReactNode {
  return (
    <NameLink env={env} to={(name) => routes.subject(name, subject)}>
      {children}
    </NameLink>
  );
}

export function FieldLink({ subject, path, env, children }: Props<{ subject: string; path: string }>): ReactNode {
  const label = children ?? <FieldPath path={path} />;
  if (path === '') return label;
  return (
    <NameLink env={env} to={(name) => routes.field(name, subject, path)}>
      {label}
    </NameLink>
  );
}

export function TopicLink({ topic, env, children = topic }: Props<{ topic: string }>): ReactNode {
  return (
    <NameLink env={env} to={(name) => routes.topic(name, topic)}>
      {children}
    </NameLink>
  );
}

export function ServiceLink({ service, env, children = service }: Props<{ service: string }>): ReactNode {
  return (
    <NameLink env={env} to={(name) => routes.service(name, service)}>
      {children}
    </NameLink>
  );
}

export function ReviewLink({ id, env, children = `Review ${id}` }: Props<{ id: string | number }>): ReactNode {
  const current = useEnv();
  return <Link href={routes.review(env ?? current, id)}>{children}</Link>;
}
