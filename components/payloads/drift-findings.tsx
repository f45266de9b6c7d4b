'use client';

import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { DescriptionList } from '@/components/ui/description-list';
import { FormDialog } from '@/components/ui/dialog';
import { Checkbox, TextArea } from '@/components/ui/fields';
import { Fold } from '@/components/ui/fold';
import { FieldLink, ServiceLink, TopicLink } from '@/components/ui/name-links';
import { RelativeTime } from '@/components/ui/relative-time';
import { StatusBadge } from '@/components/ui/status-badge';
import type { ApiOutput } from '@/lib/client/api';
import { formatNumber } from '@/lib/client/format';
import { useApi, useApiMutation } from '@/lib/client/use-api';
import { useRefusal } from '@/lib/client/use-viewer';
import { DriftChart } from './drift-chart';

type Drift = ApiOutput<'GET /api/environments/{env}/drift'>['rows'][number];

/** The drift of one field or one topic. It draws nothing where there is none. */
export function DriftFindings(
  filters: { env: string } & ({ subject: string; field: string } | { topic: string }),
): ReactNode {
  const rows = useApi('GET /api/environments/{env}/drift', { ...filters, all: true }).data?.rows ?? [];
  const cards = (isOpen: boolean) =>
    rows
      .filter(({ dismissedAt }) => isOpen === (dismissedAt === null))
      .map((drift) => <DriftCard key={drift.id} drift={drift} />);
  const dismissed = cards(false);
  return (
    <>
      {cards(true)}
      {dismissed.length > 0 && <Fold summary={`Dismissed drift (${dismissed.length})`}>{dismissed}</Fold>}
    </>
  );
}

function DriftCard({ drift }: { drift: Drift }): ReactNode {
  const { subject, field, topic, kind, what, partition, offset, beganAt, endedAt, deployment, dismissedAt } = drift;
  const title = (
    <>
      <StatusBadge status={dismissedAt === null ? 'needs-review' : 'neutral'}>Drift</StatusBadge>
      <span>
        <FieldLink subject={subject} path={field} /> {what}
      </span>
    </>
  );
  return (
    <Card title={title} action={dismissedAt === null && <DismissDialog drift={drift} />}>
      <DriftChart points={drift.chart} shares={kind === 'all-default'} beganAt={beganAt} label={`${field} ${what}`} />
      <DescriptionList
        inline
        items={{
          Began: <RelativeTime at={beganAt} />,
          At: (
            <>
              <TopicLink topic={topic} />, partition {partition}, offset {formatNumber(offset)}
            </>
          ),
          'Nearest producer deployment': deployment ? (
            <>
              <ServiceLink service={deployment.service} /> {deployment.version},{' '}
              <RelativeTime at={deployment.startedAt} />
            </>
          ) : (
            'None is recorded'
          ),
          'Went back': endedAt && <RelativeTime at={endedAt} />,
          Dismissed: dismissedAt && `By ${drift.dismissedBy}: ${drift.reason}`,
        }}
      />
    </Card>
  );
}

function DismissDialog({ drift: { env, id, field } }: { drift: Drift }): ReactNode {
  const dismiss = useApiMutation('POST /api/environments/{env}/drift/{id}/dismissal', { done: 'Drift dismissed' });
  return (
    <FormDialog
      trigger={
        <Button size="sm" disabledReason={useRefusal('contracts')}>
          Dismiss
        </Button>
      }
      title={`Dismiss the drift of ${field}?`}
      description="The records that have been written keep their values, and a replay will meet them."
      submitLabel="Dismiss"
      onSubmit={(form) =>
        dismiss.submit({ env, id, reason: form.text('reason'), expected: form.text('expected') !== '' })
      }
    >
      <TextArea name="reason" label="Reason" required />
      <Checkbox name="expected" label="This is normal for the field" hint="Such a change is not reported again." />
    </FormDialog>
  );
}
