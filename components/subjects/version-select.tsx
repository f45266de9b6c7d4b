'use client';

import type { ReactNode } from 'react';
import { Select } from '@/components/ui/fields';
import { useApi } from '@/lib/client/use-api';
import type { SubjectProps } from './subject-filters';

interface Props extends SubjectProps {
  label: string;
  value: number | undefined;
  onChange: (version: number) => void;
}

export function VersionSelect({ env, subject, label, value, onChange }: Props): ReactNode {
  const versions = useApi('GET /api/environments/{env}/subjects/{subject}', { env, subject }).data?.versions ?? [];
  const options = versions.toReversed().map(({ version, deleted, problem }) => ({
    value: version,
    label: `v${version}${deleted ? ' (deleted)' : ''}${problem === null ? '' : ' (doesn’t parse)'}`,
  }));
  const isKnown = versions.some(({ version }) => version === value);
  return (
    <Select
      hideLabel
      label={label}
      className="min-w-24"
      value={isKnown ? value : ''}
      options={isKnown ? options : [{ value: '', label: 'Choose' }, ...options]}
      onChange={(event) => onChange(Number(event.target.value))}
    />
  );
}
