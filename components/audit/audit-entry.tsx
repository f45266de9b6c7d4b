import { sentenceCase } from 'change-case';
import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { DescriptionList } from '@/components/ui/description-list';
import { Dialog } from '@/components/ui/dialog';
import { Fold } from '@/components/ui/fold';
import type { ApiOutput } from '@/lib/client/api';
import { formatInstant } from '@/lib/client/format';

export type Entry = ApiOutput<'GET /api/audit'>['rows'][number];

export function AuditEntry({ entry }: { entry: Entry }): ReactNode {
  const trigger = (
    <Button variant="ghost" size="sm">
      Details
    </Button>
  );
  return (
    <Dialog large trigger={trigger} title={`Entry ${entry.sequence}`} description={entry.summary}>
      <DescriptionList
        items={{
          When: formatInstant(entry.at),
          Actor: entry.actor,
          Action: sentenceCase(entry.action),
          Environment: entry.env,
          Subject: entry.subject,
          Hash: <code className="text-xs">{entry.hash}</code>,
        }}
      />
      {Object.keys(entry.details).length > 0 && (
        <Fold open summary="As recorded">
          <pre className="rounded-md border bg-subtle p-3 text-xs wrap-anywhere whitespace-pre-wrap">
            {JSON.stringify(entry.details, null, 2)}
          </pre>
        </Fold>
      )}
    </Dialog>
  );
}
