'use client';

import { parseAsBoolean, parseAsString, parseAsStringLiteral } from 'nuqs';
import type { ReactNode } from 'react';
import { Checkbox } from '@/components/ui/fields';
import { Section } from '@/components/ui/section';
import { SegmentedControl } from '@/components/ui/segmented-control';
import { Toolbar } from '@/components/ui/toolbar';
import { useFilters } from '@/lib/client/use-filters';
import type { SchemaDiffData } from '@/lib/domain/diff/build-schema-diff';
import { TextDiff } from './text-diff';
import { TreeDiff, type DiffOptions } from './tree-diff';

const VIEWS = [
  { value: 'fields', label: 'Fields' },
  { value: 'split', label: 'Side by side' },
  { value: 'unified', label: 'Unified' },
] as const;

const viewFilters = {
  view: parseAsStringLiteral(VIEWS.map(({ value }) => value)).withDefault('fields'),
  unchanged: parseAsBoolean.withDefault(false),
  change: parseAsString,
};

/** The changes between two schemas, as a field tree or as text. `?change=` names a change or a finding to go to. */
export function SchemaDiff({
  subject,
  diff,
  ...options
}: { subject: string; diff: SchemaDiffData } & DiffOptions): ReactNode {
  const { filters, setFilters } = useFilters(viewFilters);
  const { view, unchanged } = filters;
  return (
    <Section
      title="Changes"
      count={diff.changes.length}
      action={
        <Toolbar>
          <div className="pr-2">
            <Checkbox
              label="Show unchanged"
              checked={unchanged}
              onChange={(event) => setFilters({ unchanged: event.target.checked })}
            />
          </div>
          <SegmentedControl label="View" value={view} options={VIEWS} onChange={(next) => setFilters({ view: next })} />
        </Toolbar>
      }
    >
      {view === 'fields' ? (
        <TreeDiff
          {...{ subject, diff, ...options }}
          showAll={unchanged}
          selected={filters.change}
          onSelect={(change) => setFilters({ change })}
        />
      ) : (
        <TextDiff text={diff.text} names={diff.names} unified={view === 'unified'} showAll={unchanged} />
      )}
    </Section>
  );
}
