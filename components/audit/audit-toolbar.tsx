'use client';

import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Select, TextField } from '@/components/ui/fields';
import { useApi } from '@/lib/client/use-api';
import { useFilters } from '@/lib/client/use-filters';
import { useTyping } from '@/lib/client/use-typing';
import type { Entry } from './audit-entry';
import { auditFilters } from './audit-filters';

const NAMED = { actor: 'Actor', action: 'Action', subject: 'Subject' } as const;

/** Names match exactly, so each box suggests those among `entries`. */
export function AuditToolbar({ entries }: { entries: readonly Entry[] }): ReactNode {
  const { filters, setFilters, clearFilters } = useFilters(auditFilters);
  const environments = useApi('GET /api/session', {}).data?.environments ?? [];
  return (
    <div className="grid grid-cols-2 items-end gap-2 md:grid-cols-4 xl:grid-cols-[repeat(6,minmax(0,1fr))_auto]">
      <Select
        label="Environment"
        value={filters.env ?? ''}
        options={[{ value: '', label: 'All' }, ...new Set([...environments, ...(filters.env ? [filters.env] : [])])]}
        onChange={(event) => setFilters({ env: event.target.value, before: null })}
      />
      {(['actor', 'action', 'subject'] as const).map((name) => (
        <NameFilter
          key={name}
          label={NAMED[name]}
          value={filters[name] ?? ''}
          suggestions={entries.flatMap((entry) => entry[name] ?? [])}
          onChange={(value) => setFilters({ [name]: value, before: null })}
        />
      ))}
      {(['from', 'to'] as const).map((name) => (
        <DayFilter
          key={name}
          label={name === 'from' ? 'From (UTC)' : 'To (UTC)'}
          value={filters[name]}
          onChange={(day) => setFilters({ [name]: day, before: null })}
        />
      ))}
      <Button
        variant="ghost"
        className="w-fit"
        disabledReason={!clearFilters && 'No filter is set.'}
        onClick={clearFilters}
      >
        <X /> Clear
      </Button>
    </div>
  );
}

interface FilterProps<Value, Changed> {
  label: string;
  value: Value;
  onChange: (value: Changed) => void;
}

function NameFilter({
  label,
  value,
  suggestions,
  onChange,
}: FilterProps<string, string> & { suggestions: string[] }): ReactNode {
  const [text, type] = useTyping(value, onChange);
  const list = `audit-${label}`;
  return (
    <div>
      <TextField
        label={label}
        placeholder="Any"
        list={list}
        value={text}
        onChange={(event) => type(event.target.value)}
      />
      <datalist id={list}>
        {[...new Set(suggestions)].sort().map((name) => (
          <option key={name} value={name} />
        ))}
      </datalist>
    </div>
  );
}

export function DayFilter({ label, value, onChange }: FilterProps<Date | undefined, Date | null>): ReactNode {
  return (
    <TextField
      label={label}
      type="date"
      max="9998-12-31"
      value={value?.toISOString().slice(0, 10) ?? ''}
      onChange={(event) => onChange(event.target.valueAsDate)}
    />
  );
}
