'use client';

import type { ReactElement, ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { FormDialog } from '@/components/ui/dialog';
import { TextArea } from '@/components/ui/fields';
import { formatCount } from '@/lib/client/format';
import { useApiMutation } from '@/lib/client/use-api';
import { useRefusal } from '@/lib/client/use-viewer';

interface Props {
  env: string;
  groups: readonly string[];
  /** By default, a small button. */
  trigger?: ReactElement;
  /** Why the default button is off. */
  disabledReason?: string | false;
  onDone?: () => void;
}

export function RetireDialog({ env, groups, trigger, disabledReason, onDone }: Props): ReactNode {
  const retire = useApiMutation('POST /api/environments/{env}/retirements', {
    done: `${groups.length === 1 ? 'Group' : 'Groups'} retired`,
  });
  const refusal = useRefusal('vouch');
  return (
    <FormDialog
      trigger={
        trigger ?? (
          <Button size="sm" disabledReason={refusal ?? disabledReason}>
            Retire
          </Button>
        )
      }
      title={`Retire ${groups.length === 1 ? groups[0] : formatCount(groups.length, 'group')}`}
      description="A retired group holds no change back, until it next joins or commits. An idle group may only be asleep: a monthly job looks just like a dead one."
      submitLabel="Retire"
      danger
      disabledReason={refusal}
      onSubmit={(form) => retire.submit({ env, groups: [...groups], reason: form.text('reason') }).then(onDone)}
    >
      <TextArea name="reason" label="How do you know that it is gone?" required />
    </FormDialog>
  );
}
