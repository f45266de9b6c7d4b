'use client';

import { QueryCache, QueryClient, QueryClientProvider } from '@tanstack/react-query';
import { setNonce } from 'get-nonce';
import { ThemeProvider } from 'next-themes';
import { NuqsAdapter } from 'nuqs/adapters/next/app';
import { Tooltip } from 'radix-ui';
import { useEffect, useState, type ReactNode } from 'react';
import { Clock } from '@/components/ui/relative-time';
import { ApiError } from '@/lib/client/api';
import { routes } from '@/lib/client/routes';
import { Toasts } from './toasts';

interface Props {
  nonce: string;
  renderedAt: number;
  children: ReactNode;
}

export function Providers({ nonce, renderedAt, children }: Props): ReactNode {
  const [client] = useState(createQueryClient);
  // A refresh brings a new nonce, but the policy in force is the one that came with the document.
  const [documentNonce] = useState(nonce);
  useEffect(() => setNonce(documentNonce), [documentNonce]);
  return (
    <ThemeProvider attribute="class" nonce={documentNonce} disableTransitionOnChange>
      <QueryClientProvider client={client}>
        <NuqsAdapter>
          <Tooltip.Provider delayDuration={250}>
            <Clock renderedAt={renderedAt}>
              <Toasts>{children}</Toasts>
            </Clock>
          </Tooltip.Provider>
        </NuqsAdapter>
      </QueryClientProvider>
    </ThemeProvider>
  );
}

function createQueryClient(): QueryClient {
  return new QueryClient({
    // By default, a browser that is offline would hold back calls even to a server on the same machine.
    defaultOptions: {
      queries: { staleTime: 10_000, retry: false, networkMode: 'always' },
      mutations: { networkMode: 'always' },
    },
    queryCache: new QueryCache({
      onError(error) {
        if (error instanceof ApiError && error.code === 'unauthenticated') {
          location.assign(routes.signIn(location.pathname + location.search));
        }
      },
    }),
  });
}
