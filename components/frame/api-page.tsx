import { dehydrate, HydrationBoundary, QueryClient } from '@tanstack/react-query';
import { headers } from 'next/headers';
import { redirect } from 'next/navigation';
import { createLoader, type ParserMap, type SearchParams } from 'nuqs/server';
import type { ReactNode } from 'react';
import { Problem } from '@/components/ui/problem';
import { ApiError, type ApiInput, type ApiKey, type ApiOutput } from '@/lib/client/api';
import { callApiInProcess } from '@/lib/client/call-api-in-process';
import { toFilters, type Filters } from '@/lib/client/filters';
import { decodeParams, routes } from '@/lib/client/routes';

export type Prefetch = <Key extends ApiKey>(key: Key, input: ApiInput<Key>) => Promise<ApiOutput<Key>>;

interface NextProps<Param extends string> {
  params: Promise<Record<Param, string>>;
  searchParams?: Promise<SearchParams>;
  children?: ReactNode;
}

interface PageScope<Param extends string> {
  /** Decoded. */
  params: Record<Param, string>;
  /** Gives what `useFilters` will give in the browser. */
  readFilters: <Parsers extends ParserMap>(parsers: Parsers) => Filters<Parsers>;
  /** Loads what `useApi` will ask for with the same key and input, so that the first paint has it. */
  prefetch: Prefetch;
  /** In a layout. */
  children: ReactNode;
}

const PROBLEMS: Record<string, string> = { 'not-found': 'Not found', forbidden: 'Not allowed' };

/** Makes a page or a layout. Where the API refuses, its message takes the page's place. */
export function apiPage<Param extends string = never>(
  render: (scope: PageScope<Param>) => ReactNode | Promise<ReactNode>,
): (props: NextProps<Param>) => Promise<ReactNode> {
  return async function Page({ params, searchParams, children }) {
    const client = new QueryClient();
    const search = (await searchParams) ?? {};
    let content: ReactNode;
    try {
      content = await render({
        params: decodeParams(await params),
        readFilters: (parsers) => toFilters(createLoader(parsers)(search)),
        async prefetch(key, input) {
          const data = await callApiInProcess(key, input);
          client.setQueryData([key, input], data);
          return data;
        },
        children,
      });
    } catch (error) {
      if (!(error instanceof ApiError) || error.code === 'internal') throw error;
      if (error.code === 'unauthenticated') redirect(routes.signIn((await headers()).get('x-url')));
      return <Problem title={PROBLEMS[error.code] ?? 'This page can’t be shown'}>{error.message}</Problem>;
    }
    return <HydrationBoundary state={dehydrate(client)}>{content}</HydrationBoundary>;
  };
}
