'use client';

import { type ReactNode, useState } from 'react';
import { VerificationNote } from '@/components/payloads/verification-note';
import { Button } from '@/components/ui/button';
import { Dialog } from '@/components/ui/dialog';
import { EvidenceAge } from '@/components/ui/evidence-age';
import { ReviewLink } from '@/components/ui/name-links';
import { VerdictBanner } from '@/components/ui/verdict-banner';
import { useApiMutation } from '@/lib/client/use-api';
import { useRefusal } from '@/lib/client/use-viewer';
import { ReasonList } from './reason-list';

const TITLES = {
  safe: 'It can run here',
  blocked: 'It would break a reader',
  unknown: 'Evidence is missing',
  'needs-review': 'A change of meaning lacks its sign-offs',
};

/** A small button that asks whether a published version may run here. The answer is recorded, as a pipeline's is. */
export function DeployCheck(asked: { env: string; service: string; version: string }): ReactNode {
  const { env, service, version } = asked;
  const [open, setOpen] = useState(false);
  const check = useApiMutation('POST /api/environments/{env}/can-i-deploy');
  const refusal = useRefusal('check');
  const answer = check.pending ? undefined : check.data;
  const ask = () => {
    check.run(asked);
    setOpen(true);
  };
  return (
    <>
      <Button size="sm" disabledReason={refusal} pending={check.pending} onClick={ask}>
        Can I deploy?
      </Button>
      <Dialog
        large
        title={`May ${service} ${version} run in ${env}?`}
        open={open && answer !== undefined}
        onOpenChange={setOpen}
      >
        {answer && (
          <>
            <VerdictBanner
              verdict={answer.verdict}
              title={TITLES[answer.verdict]}
              action={<EvidenceAge at={answer.evidenceAt} />}
            >
              <p className="flex gap-3 empty:hidden">
                {answer.reviews.map(({ id }) => (
                  <ReviewLink key={id} env={env} id={id} />
                ))}
              </p>
            </VerdictBanner>
            <ReasonList env={env} reasons={answer.reasons} />
            {answer.verification && <VerificationNote {...answer.verification} />}
            <ReasonList env={env} reasons={answer.warnings} asWarnings />
          </>
        )}
      </Dialog>
    </>
  );
}
