'use client';

import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { FormDialog } from '@/components/ui/dialog';
import { useApiMutation } from '@/lib/client/use-api';
import { useRefusal } from '@/lib/client/use-viewer';

/** Takes back a claim or a retirement. */
export function ReleaseDialog({ env, group, label }: { env: string; group: string; label: string }): ReactNode {
  const release = useApiMutation('POST /api/environments/{env}/releases', { done: 'The group is unclaimed again' });
  return (
    <FormDialog
      trigger={
        <Button size="sm" disabledReason={useRefusal('inventory')}>
          {label}
        </Button>
      }
      title={`${label} ${group}?`}
      description="It will be unclaimed again, and changes that could hurt a reader of its topics will be unknown."
      submitLabel={label}
      onSubmit={() => release.submit({ env, groups: [group] })}
    />
  );
}
