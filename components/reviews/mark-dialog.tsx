'use client';

import { Flag } from 'lucide-react';
import { useRouter } from 'next/navigation';
import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { FormDialog } from '@/components/ui/dialog';
import { TextArea } from '@/components/ui/fields';
import { routes } from '@/lib/client/routes';
import { useApiMutation } from '@/lib/client/use-api';
import { useRefusal } from '@/lib/client/use-viewer';
import type { ProposalId } from './review-data';

export function MarkDialog({
  env,
  proposal,
  change,
}: {
  env: string;
  proposal: ProposalId;
  change: { id: string; path: string };
}): ReactNode {
  const mark = useApiMutation('POST /api/marked-changes', { done: 'Marked: it now needs sign-off' });
  const refusal = useRefusal('discuss');
  const router = useRouter();
  return (
    <FormDialog
      trigger={
        <Button
          variant="ghost"
          size="sm"
          className="-my-0.5 h-6! px-1!"
          aria-label={`Mark as a change of meaning: ${change.path || 'the schema'}`}
          disabledReason={refusal}
        >
          <Flag className="size-3.5" />
        </Button>
      }
      title="Mark as a change of meaning"
      description="It becomes a finding, which the owner and every team that uses the field must sign."
      submitLabel="Mark it"
      onSubmit={async (form) => {
        const { review } = await mark.submit({ ...proposal, change: change.id, reason: form.text('reason') });
        if (review) router.push(routes.review(env, review.id), { scroll: false });
      }}
    >
      <TextArea name="reason" label="What does a value mean now that it didn’t before?" required />
    </FormDialog>
  );
}
