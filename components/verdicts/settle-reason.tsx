'use client';

import type { ReactNode } from 'react';
import { ClaimDialog } from '@/components/consumers/claim-dialog';
import { ConfirmUnreadDialog } from '@/components/consumers/confirm-unread-dialog';
import { RetireDialog } from '@/components/consumers/retire-dialog';
import { Button } from '@/components/ui/button';
import { useRefusal } from '@/lib/client/use-viewer';
import type { Reason } from '@/lib/domain/verdict/verdict';

/** The buttons that settle a reason on the spot, where there are any. */
export function SettleReason({ env, reason }: { env: string; reason: Reason }): ReactNode {
  const { code, group, subject, serviceVersion } = reason;
  const refusal = useRefusal('inventory');
  if (code === 'no-known-reader' && subject !== undefined) return <ConfirmUnreadDialog env={env} subject={subject} />;
  if (group === undefined) return null;
  if (code === 'unclaimed-group') {
    return (
      <>
        <ClaimDialog env={env} groups={[group]} subject={subject} />
        <RetireDialog env={env} groups={[group]} />
      </>
    );
  }
  // A claim has no version, and no manifest to correct.
  if (serviceVersion !== undefined || (code !== 'unknown-uses' && code !== 'uses-field')) return null;
  const trigger = (
    <Button size="sm" disabledReason={refusal}>
      Edit uses
    </Button>
  );
  return <ClaimDialog env={env} groups={[group]} subject={subject} trigger={trigger} />;
}
