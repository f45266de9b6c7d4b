'use client';

import { type ReactNode, useState } from 'react';
import { Button } from '@/components/ui/button';
import { Dialog } from '@/components/ui/dialog';
import { EvidenceAge } from '@/components/ui/evidence-age';
import { Loaded } from '@/components/ui/loaded';
import { VerdictBanner } from '@/components/ui/verdict-banner';
import { useApi } from '@/lib/client/use-api';
import { ReasonList } from './reason-list';

const TITLES = {
  safe: 'No record or deployed service needs it',
  blocked: 'It is still needed',
  unknown: 'It may still be needed',
  'needs-review': 'It may still be needed',
};

/** A small button that asks whether one version may be deleted. It deletes nothing. */
export function DeletionCheck({ env, subject, version }: { env: string; subject: string; version: number }): ReactNode {
  const [open, setOpen] = useState(false);
  const query = useApi(
    'GET /api/environments/{env}/subjects/{subject}/versions/{version}/can-i-delete',
    { env, subject, version },
    { enabled: open },
  );
  return (
    <Dialog
      large
      title={`May v${version} of ${subject} be deleted?`}
      trigger={
        <Button size="sm" variant="ghost">
          Can it be deleted?
        </Button>
      }
      open={open}
      onOpenChange={setOpen}
    >
      <Loaded query={query}>
        {({ verdict, reasons, evidenceAt }) => (
          <>
            <VerdictBanner verdict={verdict} title={TITLES[verdict]} action={<EvidenceAge at={evidenceAt} />} />
            <ReasonList env={env} reasons={reasons} />
          </>
        )}
      </Loaded>
    </Dialog>
  );
}
