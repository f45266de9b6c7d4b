import NextLink from 'next/link';
import type { ComponentProps, ReactNode } from 'react';

/** Never prefetched: every page is rendered on demand, and a table holds hundreds of links. */
export function Link({ className = 'link', ...props }: ComponentProps<typeof NextLink>): ReactNode {
  return <NextLink prefetch={false} className={className} {...props} />;
}
