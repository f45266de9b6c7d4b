'use client';

import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { DescriptionList } from '@/components/ui/description-list';
import { FormDialog } from '@/components/ui/dialog';
import { TextArea, TextField } from '@/components/ui/fields';
import { RelativeTime } from '@/components/ui/relative-time';
import { StatusBadge } from '@/components/ui/status-badge';
import type { ApiOutput } from '@/lib/client/api';
import { formatDay } from '@/lib/client/format';
import { useApiMutation } from '@/lib/client/use-api';
import { useRefusal } from '@/lib/client/use-viewer';
import { BlockerHistory } from './blocker-history';
import { MigrationFields, migrationIn } from './migration-fields';

export type DeprecatedField = ApiOutput<'GET /api/environments/{env}/fields/deprecated'>['rows'][number];

interface Place {
  env: string;
  subject: string;
  path: string;
}

export function DeprecateDialog({ place, current }: { place: Place; current: DeprecatedField | null }): ReactNode {
  const deprecate = useApiMutation('PUT /api/environments/{env}/subjects/{subject}/fields/{path}/deprecation', {
    done: 'Deprecation saved',
  });
  const refusal = useRefusal('contracts');
  const label = current ? 'Edit deprecation' : 'Deprecate';
  return (
    <FormDialog
      trigger={
        <Button variant="primary" disabledReason={refusal}>
          {label}
        </Button>
      }
      title={`Deprecate ${place.path}`}
      description="It goes on the list of fields, which follows its blockers. No schema changes."
      submitLabel="Save"
      onSubmit={(form) =>
        deprecate.submit({
          ...place,
          ...migrationIn(form),
          targetDate: form.text('targetDate') || undefined,
          note: form.text('note').trim() || undefined,
        })
      }
    >
      <MigrationFields kind={current?.kind ?? 'removal'} replacement={current?.replacement} />
      <TextField name="targetDate" type="date" label="Target date" defaultValue={current?.targetDate ?? ''} />
      <TextArea name="note" label="Note for its readers" defaultValue={current?.note ?? ''} />
    </FormDialog>
  );
}

export function DeprecationCard({ place, deprecation }: { place: Place; deprecation: DeprecatedField }): ReactNode {
  const withdraw = useApiMutation('DELETE /api/environments/{env}/subjects/{subject}/fields/{path}/deprecation', {
    done: 'Deprecation taken back',
  });
  const refusal = useRefusal('contracts');
  const { deprecatedBy, deprecatedAt, note } = deprecation;
  return (
    <Card
      title="Deprecation"
      action={
        <FormDialog
          trigger={
            <Button size="sm" variant="ghost" disabledReason={refusal}>
              Take back
            </Button>
          }
          title="Take the deprecation back?"
          description="The history of its blockers goes with it."
          submitLabel="Take back"
          danger
          onSubmit={() => withdraw.submit(place)}
        />
      }
    >
      <DescriptionList
        items={{
          'Target date': <TargetDate {...deprecation} />,
          Marked: (
            <>
              <RelativeTime at={deprecatedAt} /> by {deprecatedBy}
            </>
          ),
          'Blockers over time': <BlockerHistory history={deprecation.history} />,
          Note: note,
        }}
      />
    </Card>
  );
}

export function TargetDate({ targetDate, overdue }: Pick<DeprecatedField, 'targetDate' | 'overdue'>): ReactNode {
  if (targetDate === null) return <span className="text-muted">None</span>;
  return (
    <span className="inline-flex items-center gap-2 whitespace-nowrap">
      {formatDay(targetDate)} {overdue && <StatusBadge status="needs-review">Overdue</StatusBadge>}
    </span>
  );
}
