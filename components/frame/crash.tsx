'use client';

import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Problem } from '@/components/ui/problem';

export function Crash({ error, retry }: { error: Error & { digest?: string }; retry: () => void }): ReactNode {
  const action = (
    <Button variant="primary" onClick={() => retry()}>
      Retry
    </Button>
  );
  return (
    <Problem title="This page failed to load" action={action}>
      {/* Next withholds a server error's message from the browser, and logs it under this digest. */}
      {error.digest ? `The cause is in the server’s log, under the digest ${error.digest}.` : error.message}
    </Problem>
  );
}
