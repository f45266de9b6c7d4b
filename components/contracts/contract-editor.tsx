'use client';

import { type ReactNode, useId, useState } from 'react';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { Select, TextArea, TextField } from '@/components/ui/fields';
import { Form, type FormValues } from '@/components/ui/form';
import { Notice } from '@/components/ui/notice';
import { useApiMutation } from '@/lib/client/use-api';
import { useToast } from '@/lib/client/use-toast';
import { useRefusal } from '@/lib/client/use-viewer';
import { ERASURE_WORDS, KIND_WORDS, OWNER_SOURCE_WORDS, UNKNOWN_FIELD_WORDS } from '@/lib/domain/contracts/words';
import type { ContractData, SubjectProps } from './contract-data';
import { FieldRows, YES_OR_NO } from './field-rows';
import { readContractForm } from './read-contract-form';

const OUTCOME_WORDS = {
  applied: 'Contract saved',
  proposed: 'Saved, and sent for review',
  unchanged: 'This is the contract in force already',
};

export function ContractEditor({
  env,
  subject,
  data,
  onClose,
}: SubjectProps & { data: ContractData; onClose: () => void }): ReactNode {
  // What the form was filled from, however the page is refreshed behind it.
  const [{ contract: inForce, proposed, lastRevision, owner, paths }] = useState(data);
  const contract = proposed?.contract ?? inForce;
  const apply = useApiMutation('PUT /api/environments/{env}/subjects/{subject}/contract');
  const refusal = useRefusal('contracts');
  const toast = useToast();
  const pathList = useId();
  const path = { list: pathList, className: 'font-mono' };

  async function save(form: FormValues): Promise<void> {
    const reason = form.text('reason').trim() || undefined;
    const { outcome } = await apply.submit({ env, subject, contract: readContractForm(form), reason, lastRevision });
    toast(OUTCOME_WORDS[outcome]);
    onClose();
  }

  return (
    <Form
      submitLabel="Save contract"
      onSubmit={save}
      disabledReason={refusal}
      secondary={<Button onClick={onClose}>Cancel</Button>}
    >
      {proposed && (
        <Notice>
          You are editing revision {proposed.revision}, which is not yet in force. What you save takes its place.
        </Notice>
      )}
      <Card title="The event">
        <TextArea name="description" label="Description" rows={2} defaultValue={contract.description} />
        <div className="grid gap-3 sm:grid-cols-2 lg:grid-cols-3">
          <TextField
            name="owner"
            label="Owner"
            defaultValue={contract.owner}
            hint={
              owner && owner.source !== 'contract'
                ? `Leave blank for ${owner.team}, ${OWNER_SOURCE_WORDS[owner.source]}.`
                : 'The team that signs for its changes.'
            }
          />
          <TextField
            name="eventId"
            label="Event id"
            {...path}
            defaultValue={contract.eventId}
            hint="The field by which a repeat is recognised."
          />
          <TextField
            name="orderingKey"
            label="Ordering key"
            {...path}
            defaultValue={contract.orderingKey?.join(', ')}
            hint="The fields in the record’s key, with commas."
          />
          <Select name="kind" label="Kind of event" options={optionsOf(KIND_WORDS)} defaultValue={contract.kind} />
          <Select
            name="replaySafe"
            label="Safe to replay"
            options={YES_OR_NO}
            defaultValue={String(contract.replaySafe ?? '')}
          />
          <Select
            name="unknownFields"
            label="Unknown fields"
            options={optionsOf(UNKNOWN_FIELD_WORDS)}
            defaultValue={contract.unknownFields}
            hint="In a service that passes events on."
          />
          <TextField
            name="successor"
            label="Successor"
            className="font-mono"
            defaultValue={contract.successor}
            hint="The subject that replaces this one."
          />
        </div>
        <TextArea
          name="invariants"
          label="Invariants"
          defaultValue={contract.invariants?.join('\n')}
          hint="What is true of every event, one to a line."
        />
      </Card>
      <Card title="Retention and privacy">
        <div className="grid gap-3 sm:grid-cols-3">
          <TextField
            name="retention"
            label="Retention"
            defaultValue={contract.retention}
            hint="The longest that a record is kept: 30d, 7y or forever."
          />
          <Select
            name="erasure"
            label="How personal data is erased"
            options={optionsOf(ERASURE_WORDS)}
            defaultValue={contract.erasure?.by}
          />
          <TextField
            name="person"
            label="The person’s field"
            {...path}
            defaultValue={contract.erasure?.person}
            hint="For a tombstone, it must be the ordering key."
          />
        </div>
      </Card>
      <FieldRows fields={contract.fields ?? {}} pathList={pathList} />
      <TextField name="reason" label="Reason" hint="Optional. It is kept in the history." />
      <datalist id={pathList}>
        {paths.map((each) => (
          <option key={each} value={each} />
        ))}
      </datalist>
    </Form>
  );
}

function optionsOf(words: Record<string, string>): { value: string; label: string }[] {
  return [{ value: '', label: 'Not stated' }, ...Object.entries(words).map(([value, label]) => ({ value, label }))];
}
