'use client';

import { type ReactNode, useState } from 'react';
import { Select, TextField } from '@/components/ui/fields';
import type { FormValues } from '@/components/ui/form';
import { MIGRATION_KINDS, MIGRATION_WORDS, type MigrationKind } from '@/lib/domain/verdict/migration';

interface Choice {
  kind: MigrationKind;
  replacement?: string | null | undefined;
}

const OPTIONS = MIGRATION_KINDS.map((value) => ({ value, label: MIGRATION_WORDS[value] }));

/** A form's fields for what becomes of a field. */
export function MigrationFields({ kind: first, replacement }: Choice): ReactNode {
  const [kind, setKind] = useState(first);
  return (
    <>
      <Select
        name="kind"
        label="What becomes of it"
        options={OPTIONS}
        value={kind}
        onChange={(event) => setKind(event.target.value as MigrationKind)}
      />
      {kind !== 'removal' && (
        <TextField
          name="replacement"
          label={kind === 'successor' ? "The new topic's subject" : 'The field that takes its place'}
          hint="It need not exist yet."
          defaultValue={replacement ?? ''}
          className="font-mono"
          required
        />
      )}
    </>
  );
}

export function migrationIn(form: FormValues): { kind: MigrationKind; replacement: string | undefined } {
  return { kind: form.text('kind') as MigrationKind, replacement: form.text('replacement').trim() || undefined };
}
