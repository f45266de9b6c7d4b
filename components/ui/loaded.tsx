import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { ErrorNotice } from './error-notice';
import { Skeleton } from './skeleton';

interface Props<Data> {
  query: UseQueryResult<Data>;
  children: (data: Data) => ReactNode;
}

/** A query's three states. When a refresh fails, what was loaded before stays under the error. */
export function Loaded<Data>({ query, children }: Props<Data>): ReactNode {
  return (
    <>
      {query.error && <ErrorNotice error={query.error} onRetry={query.refetch} />}
      {query.data === undefined ? !query.error && <Skeleton /> : children(query.data)}
    </>
  );
}
