'use client';

import { useState, type ReactElement, type ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { FormDialog } from '@/components/ui/dialog';
import { Select, TextField } from '@/components/ui/fields';
import { Loaded } from '@/components/ui/loaded';
import { formatCount } from '@/lib/client/format';
import { useApi, useApiMutation } from '@/lib/client/use-api';
import { useRefusal } from '@/lib/client/use-viewer';
import { usesOf, UsesPicker } from './uses-picker';

interface Props {
  env: string;
  groups: readonly string[];
  /** The subject whose fields it asks about. By default, a choice of those that the group reads. */
  subject?: string | undefined;
  /** By default, a small button. */
  trigger?: ReactElement;
  onDone?: () => void;
}

/** Claims groups for a service. For a group that is claimed already, it corrects the claim. */
export function ClaimDialog({ env, groups, subject, trigger, onDone }: Props): ReactNode {
  const claim = useApiMutation('POST /api/environments/{env}/claims', {
    done: `${groups.length === 1 ? 'Group' : 'Groups'} claimed`,
  });
  const refusal = useRefusal('inventory');
  const only = groups.length === 1 ? groups[0] : undefined;
  return (
    <FormDialog
      trigger={
        trigger ?? (
          <Button size="sm" disabledReason={refusal}>
            Claim
          </Button>
        )
      }
      title={`Claim ${only ?? formatCount(groups.length, 'group')}`}
      description="Say which service runs it. A manifest takes the claim’s place once one is recorded."
      submitLabel="Claim"
      disabledReason={refusal}
      onSubmit={async (form) => {
        const given = (name: string) => form.text(name).trim() || undefined;
        const about = { subject: form.text('subject') || undefined, uses: usesOf(form) };
        await claim.submit({ env, groups: [...groups], service: given('service'), team: given('team'), ...about });
        onDone?.();
      }}
    >
      {only === undefined ? (
        <>
          <TextField
            name="service"
            label="Service"
            hint="Leave it empty to make each group a service of its own name."
          />
          <TeamField />
          {subject !== undefined && <UsesPicker env={env} subject={subject} stated={null} />}
        </>
      ) : (
        <OneGroupFields env={env} group={only} subject={subject} />
      )}
    </FormDialog>
  );
}

function TeamField({ team }: { team?: string | null }): ReactNode {
  return (
    <TextField
      name="team"
      label="Team"
      defaultValue={team ?? ''}
      hint="It is asked to sign changes to the fields that this uses."
    />
  );
}

function OneGroupFields({
  env,
  group,
  subject,
}: {
  env: string;
  group: string;
  subject: string | undefined;
}): ReactNode {
  const [chosen, setChosen] = useState(subject);
  return (
    <Loaded query={useApi('GET /api/environments/{env}/groups/{group}', { env, group })}>
      {({ suggested, clientIds, subjects }) => {
        const names = subjects.map((each) => each.subject);
        const shown = chosen ?? names.find((name) => !name.endsWith('-key')) ?? names[0];
        const members = clientIds.length > 0 && `Its members call themselves ${clientIds.slice(0, 3).join(', ')}.`;
        return (
          <>
            <TextField
              name="service"
              label="Service"
              required
              autoFocus
              defaultValue={suggested.service}
              hint={members}
            />
            <TeamField team={suggested.team} />
            {subject === undefined && names.length > 1 && (
              <Select
                label="Subject"
                hint={`It reads ${names.length} subjects. State the fields of each in turn.`}
                options={names}
                value={shown}
                onChange={(event) => setChosen(event.target.value)}
              />
            )}
            {shown !== undefined && (
              <UsesPicker
                key={shown}
                env={env}
                subject={shown}
                stated={subjects.find((each) => each.subject === shown)?.uses ?? null}
              />
            )}
          </>
        );
      }}
    </Loaded>
  );
}
