import { ScrollText } from 'lucide-react';
import type { ReactNode } from 'react';
import { Card } from '@/components/ui/card';
import { type Column, DataTable } from '@/components/ui/data-table';
import { DescriptionList } from '@/components/ui/description-list';
import { EmptyState } from '@/components/ui/empty-state';
import { FieldPath } from '@/components/ui/field-path';
import { FieldLink, SubjectLink } from '@/components/ui/name-links';
import { shellCommand } from '@/lib/client/shell-command';
import { type FieldTerms, termsOfField } from '@/lib/domain/contracts/contract';
import { FIELD_LABELS } from '@/lib/domain/contracts/terms';
import { ERASURE_WORDS, KIND_WORDS, OWNER_SOURCE_WORDS, UNKNOWN_FIELD_WORDS } from '@/lib/domain/contracts/words';
import type { ContractData } from './contract-data';

interface FieldRow extends FieldTerms {
  path: string;
}

const UNSTATED = <span className="text-muted">Not stated</span>;

export function ContractTerms({ data }: { data: ContractData }): ReactNode {
  const { subject, contract, owner, taggedPersonal, paths, revision } = data;
  const {
    description,
    eventId,
    orderingKey = [],
    kind,
    replaySafe,
    retention,
    erasure,
    invariants = [],
    successor,
  } = contract;
  const field = (path: string): ReactNode =>
    paths.includes(path) ? (
      <FieldLink key={path} subject={subject} path={path} />
    ) : (
      <FieldPath key={path} path={path} />
    );
  const rows = [...new Set([...Object.keys(contract.fields ?? {}), ...taggedPersonal])].map((path) => ({
    path,
    ...termsOfField(contract, path),
  }));
  const ownerWords = owner && (
    <>
      {owner.team} <span className="text-muted">({OWNER_SOURCE_WORDS[owner.source]})</span>
    </>
  );
  const columns: Column<FieldRow>[] = [
    { header: 'Field', cell: ({ path }) => field(path) },
    ...(['unit', 'nullMeans', 'missingMeans', 'defaultMeans'] as const)
      .filter((key) => rows.some((row) => row[key] !== undefined))
      .map((key) => ({ header: FIELD_LABELS[key], cell: (row: FieldRow) => row[key] })),
    {
      header: FIELD_LABELS.personal,
      cell: ({ path, personal }) =>
        personal === undefined
          ? taggedPersonal.includes(path) && 'Yes, tagged in the registry'
          : personal
            ? 'Yes'
            : 'No',
    },
  ];

  return (
    <>
      <Card>
        {revision === null ? (
          <EmptyState
            title="No contract yet"
            icon={ScrollText}
            command={shellCommand('readership', 'contract', 'apply', subject, 'contract.yaml')}
          >
            Say what identifies an event, what orders it, whether it is safe to replay and how long it is kept.
            {ownerWords && <p className="mt-1 text-ink">Owned by {ownerWords}</p>}
          </EmptyState>
        ) : (
          <>
            {description && <p className="max-w-3xl text-base wrap-anywhere whitespace-pre-line">{description}</p>}
            <DescriptionList
              items={{
                Owner: ownerWords ?? UNSTATED,
                'Event id': eventId === undefined ? UNSTATED : field(eventId),
                'Ordering key':
                  orderingKey.length === 0 ? (
                    UNSTATED
                  ) : (
                    <span className="flex flex-wrap gap-x-3">{orderingKey.map(field)}</span>
                  ),
                'Kind of event': kind === undefined ? UNSTATED : KIND_WORDS[kind],
                'Safe to replay': replaySafe === undefined ? UNSTATED : replaySafe ? 'Yes' : 'No',
                Retention:
                  retention === undefined ? UNSTATED : retention === 'forever' ? 'No limit' : `At most ${retention}`,
                Erasure: erasure && (
                  <>
                    {ERASURE_WORDS[erasure.by]} {erasure.person !== undefined && field(erasure.person)}
                  </>
                ),
                'Unknown fields': contract.unknownFields && UNKNOWN_FIELD_WORDS[contract.unknownFields],
                Invariants: invariants.length > 0 && (
                  <ul className="space-y-1">
                    {invariants.map((invariant, index) => (
                      <li key={index}>{invariant}</li>
                    ))}
                  </ul>
                ),
                Successor: successor !== undefined && <SubjectLink subject={successor} />,
              }}
            />
          </>
        )}
      </Card>
      {rows.length > 0 && (
        <DataTable label="Promises about fields" rows={rows} columns={columns} rowKey={({ path }) => path} />
      )}
    </>
  );
}
