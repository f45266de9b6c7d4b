'use client';

import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { FormDialog } from '@/components/ui/dialog';
import { TextArea } from '@/components/ui/fields';
import { useApiMutation } from '@/lib/client/use-api';
import type { Review } from './review-data';

const WORDS = {
  reject: {
    label: 'Reject',
    done: 'Rejected',
    effect: 'Every proposal with any of these findings is blocked, whoever else signs, until you take this back.',
  },
  'request-changes': {
    label: 'Request changes',
    done: 'Changes requested',
    effect: 'It keeps waiting until its findings are revised, or you approve it as it is.',
  },
};

export function ObjectDialog({ review, decision }: { review: Review; decision: keyof typeof WORDS }): ReactNode {
  const { id, findings, you } = review;
  const { label, done, effect } = WORDS[decision];
  const decide = useApiMutation('POST /api/reviews/{id}/decisions', { done });
  const danger = decision === 'reject';
  return (
    <FormDialog
      trigger={
        <Button variant={danger ? 'danger' : 'secondary'} disabledReason={you.cannotDecide ?? you.cannotDispute}>
          {label}
        </Button>
      }
      title={`${label}: review ${id}`}
      description={
        review.kind === 'break-glass' ? 'It goes on record against the override, and undoes nothing.' : effect
      }
      submitLabel={label}
      danger={danger}
      onSubmit={(form) =>
        decide.submit({ id, decision, reason: form.text('reason'), findings: findings.map((finding) => finding.id) })
      }
    >
      <TextArea name="reason" label="Reason" required />
    </FormDialog>
  );
}

export function WithdrawDialog({ review: { id } }: { review: Review }): ReactNode {
  const withdraw = useApiMutation('POST /api/reviews/{id}/withdraw', { done: 'Proposal withdrawn' });
  return (
    <FormDialog
      trigger={
        <Button variant="ghost" className="col-span-2">
          Withdraw the proposal
        </Button>
      }
      title={`Withdraw review ${id}`}
      description="It leaves everyone’s inbox. Proposing it again reopens it, with the decisions that it has."
      submitLabel="Withdraw"
      onSubmit={(form) => withdraw.submit({ id, reason: form.text('reason') })}
    >
      <TextArea name="reason" label="Reason" required />
    </FormDialog>
  );
}
