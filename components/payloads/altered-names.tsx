import type { ReactNode } from 'react';
import { type Column, DataTable } from '@/components/ui/data-table';
import { Section } from '@/components/ui/section';
import { Tag } from '@/components/ui/tag';
import { type AlteredName, type Language, LANGUAGES } from '@/lib/domain/payloads/altered-name';

const COLUMNS: Column<AlteredName>[] = [
  { header: 'Kind', cell: ({ kind }) => <Tag>{kind}</Tag> },
  ...Object.entries(LANGUAGES).map(([language, header]) => ({
    header,
    cell: ({ names }: AlteredName) => <Name name={names[language as Language]} />,
  })),
];

export function AlteredNames({ names }: { names: AlteredName[] }): ReactNode {
  if (names.length === 0)
    return <p className="text-muted">No class, getter or enum constant changes in generated code.</p>;
  return (
    <Section
      title="Names in generated code"
      count={names.length}
      description="Code that uses one of these no longer builds, even where the wire is safe."
    >
      <DataTable
        label="Names in generated code"
        rows={names}
        columns={COLUMNS}
        rowKey={({ kind, of }) => `${kind} ${of}`}
        empty={null}
      />
    </Section>
  );
}

function Name({ name }: { name: AlteredName['names'][Language] }): ReactNode {
  if (!name) return <span className="text-muted">Unchanged</span>;
  return (
    <span className="flex flex-col py-1 font-mono text-xs wrap-anywhere">
      <span className="text-blocked">− {name.before}</span>
      {name.after !== undefined && <span className="text-safe">+ {name.after}</span>}
    </span>
  );
}
