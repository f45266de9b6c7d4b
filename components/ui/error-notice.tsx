import type { ReactNode } from 'react';
import { messageOf } from '@/lib/domain/failure';
import { Button } from './button';
import { Notice } from './notice';

export function ErrorNotice({ error, onRetry }: { error: unknown; onRetry?: () => unknown }): ReactNode {
  const retry = onRetry && (
    <Button size="sm" onClick={() => onRetry()}>
      Retry
    </Button>
  );
  return (
    <Notice status="blocked" alert action={retry}>
      <p className="whitespace-pre-line">{messageOf(error)}</p>
    </Notice>
  );
}
