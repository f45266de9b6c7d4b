'use client';

import { Plus, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { Select, TextField } from '@/components/ui/fields';
import type { FieldTerms } from '@/lib/domain/contracts/contract';
import { FIELD_LABELS } from '@/lib/domain/contracts/terms';

export const YES_OR_NO = [
  { value: '', label: 'Not stated' },
  { value: 'true', label: 'Yes' },
  { value: 'false', label: 'No' },
];

interface Props {
  fields: Readonly<Record<string, FieldTerms>>;
  /** The id of the list that suggests field paths. */
  pathList: string;
}

export function FieldRows({ fields, pathList }: Props): ReactNode {
  const [rows, setRows] = useState(() => Object.entries(fields).map(([path, terms], id) => ({ id, path, terms })));
  const add = (): void => setRows([...rows, { id: (rows.at(-1)?.id ?? -1) + 1, path: '', terms: {} }]);
  return (
    <Card
      flush
      title="Fields"
      action={
        <Button size="sm" onClick={add}>
          <Plus /> Add a field
        </Button>
      }
    >
      {rows.length === 0 && (
        <p className="p-4 text-muted">Give a field’s unit, say what its absence means, or mark it as personal data.</p>
      )}
      {rows.map(({ id, path, terms }, index) => (
        <div
          key={id}
          role="group"
          aria-label={`Field ${index + 1}`}
          className="grid grid-cols-2 items-end gap-3 p-4 lg:grid-cols-[repeat(6,1fr)_auto]"
        >
          <TextField
            name="path"
            label="Field"
            list={pathList}
            className="font-mono"
            defaultValue={path}
            autoFocus={path === ''}
          />
          {(['unit', 'nullMeans', 'missingMeans', 'defaultMeans'] as const).map((key) => (
            <TextField key={key} name={key} label={FIELD_LABELS[key]} defaultValue={terms[key]} />
          ))}
          <Select
            name="personal"
            label={FIELD_LABELS.personal}
            options={YES_OR_NO}
            defaultValue={String(terms.personal ?? '')}
          />
          <Button
            variant="ghost"
            size="icon"
            className="mb-0.5"
            aria-label={`Remove field ${index + 1}`}
            onClick={() => setRows(rows.filter((row) => row.id !== id))}
          >
            <Trash2 />
          </Button>
        </div>
      ))}
    </Card>
  );
}
