'use client';

import type { ReactElement, ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { FormDialog } from '@/components/ui/dialog';
import { TextArea } from '@/components/ui/fields';
import { useApiMutation } from '@/lib/client/use-api';
import { useRefusal } from '@/lib/client/use-viewer';

export function ConfirmUnreadDialog({
  env,
  subject,
  trigger,
}: {
  env: string;
  subject: string;
  trigger?: ReactElement;
}): ReactNode {
  const confirm = useApiMutation('PUT /api/environments/{env}/subjects/{subject}/unread', { done: 'Confirmed' });
  const refusal = useRefusal('vouch');
  return (
    <FormDialog
      trigger={
        trigger ?? (
          <Button size="sm" disabledReason={refusal}>
            Confirm that nobody reads it
          </Button>
        )
      }
      title={`Nobody reads ${subject}?`}
      description="A reader with no group and no manifest can’t be seen from here. Once you confirm, changes that could hurt a reader are no longer held back for lack of one."
      submitLabel="Confirm"
      disabledReason={refusal}
      onSubmit={(form) => confirm.submit({ env, subject, reason: form.text('reason') })}
    >
      <TextArea name="reason" label="How do you know?" required />
    </FormDialog>
  );
}
