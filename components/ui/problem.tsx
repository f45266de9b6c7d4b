'use client';

import type { ReactNode } from 'react';
import { useViewer } from '@/lib/client/use-viewer';
import { ButtonLink } from './button';

/** Takes the place of a page that can't be shown. */
export function Problem({
  title,
  action,
  children,
}: {
  title: string;
  action?: ReactNode;
  children: ReactNode;
}): ReactNode {
  // Only the frame knows the viewer, and it has a <main> of its own.
  const Box = useViewer().kind === 'nobody' ? 'main' : 'div';
  return (
    <Box className="mx-auto flex max-w-lg flex-col items-center gap-2 px-4 py-24 text-center">
      <title>{`${title} · Readership`}</title>
      <h1 className="text-xl font-semibold tracking-tight">{title}</h1>
      <p className="text-base text-pretty wrap-anywhere text-muted">{children}</p>
      <div className="mt-3 flex gap-2">
        {action}
        <ButtonLink href="/">Go to the overview</ButtonLink>
      </div>
    </Box>
  );
}
