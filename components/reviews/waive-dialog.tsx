'use client';

import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { FormDialog } from '@/components/ui/dialog';
import { Select, TextArea } from '@/components/ui/fields';
import { Notice } from '@/components/ui/notice';
import { formatCount } from '@/lib/client/format';
import { useApiMutation } from '@/lib/client/use-api';
import { useRefusal } from '@/lib/client/use-viewer';
import type { Reason } from '@/lib/domain/verdict/verdict';
import type { ProposalId } from './review-data';

const LENGTHS = [1, 7, 30].map((days) => ({ value: days, label: formatCount(days, 'day') }));

export function WaiveDialog({
  proposal,
  isAuthor,
  waived,
}: {
  proposal: ProposalId;
  isAuthor: boolean;
  waived: Reason;
}): ReactNode {
  const grant = useApiMutation('POST /api/waivers', { done: 'Waiver granted' });
  const refusal = useRefusal('waive') ?? (isAuthor && 'You are an author of this change, so another admin must waive.');
  const { code, subject, service, group, field, verdict, problem } = waived;
  return (
    <FormDialog
      trigger={
        <Button size="sm" disabledReason={refusal}>
          Waive
        </Button>
      }
      title="Waive this reason"
      description={`Until it expires, every verdict on ${subject} sets this reason aside, and shows your name and your words.`}
      submitLabel="Grant the waiver"
      danger
      onSubmit={(form) =>
        grant.submit({
          ...proposal,
          ...{ code, subject, service, group, field },
          reason: form.text('reason'),
          expiresAt: new Date(Date.now() + Number(form.text('days')) * 24 * 3600 * 1000).toISOString(),
        })
      }
    >
      <Notice status={verdict}>{problem}</Notice>
      <TextArea name="reason" label="Why is that acceptable?" required />
      <Select name="days" label="Expires after" options={LENGTHS} />
    </FormDialog>
  );
}
