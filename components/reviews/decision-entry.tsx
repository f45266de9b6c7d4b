'use client';

import clsx from 'clsx';
import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { FormDialog } from '@/components/ui/dialog';
import { TextArea } from '@/components/ui/fields';
import { ReviewLink } from '@/components/ui/name-links';
import { RelativeTime } from '@/components/ui/relative-time';
import { STATUS_LOOKS } from '@/components/ui/status-badge';
import { Tag } from '@/components/ui/tag';
import { useApiMutation } from '@/lib/client/use-api';
import { useRefusal, useViewer } from '@/lib/client/use-viewer';
import { DECISION_WORDS } from '@/lib/domain/review/review-words';
import type { Review } from './review-data';

const STATUSES = { approve: 'safe', reject: 'blocked', 'request-changes': 'needs-review' } as const;

export function DecisionEntry({
  review,
  decision,
}: {
  review: Review;
  decision: Review['decisions'][number];
}): ReactNode {
  const { signer, teams, standsInFor, reason, answer, awaitedVersions, decidedAt, revokedAt, byAuthor } = decision;
  const revoke = useApiMutation('POST /api/reviews/{id}/decisions/{decision}/revoke', { done: 'Decision revoked' });
  const isOwn = useViewer().email === signer;
  const mayRevokeAny = useRefusal('waive') === undefined && !review.you.isAuthor;
  const isApproval = decision.decision === 'approve';
  const isVoid = revokedAt !== null || (isApproval && byAuthor);
  const { Icon, text } = STATUS_LOOKS[isVoid ? 'neutral' : STATUSES[decision.decision]];
  const awaited = awaitedVersions.map(({ service, version = '' }) => `${service} ${version}`.trim());
  return (
    <div className="flex items-start gap-3 px-3 py-2.5">
      <Icon className={clsx('mt-0.5', text)} />
      <div className="min-w-0 flex-1 wrap-anywhere">
        <p className="text-muted">
          <span className="font-medium text-ink">{signer}</span> {teams.length > 0 && `(${teams.join(', ')}) `}
          {DECISION_WORDS[decision.decision]}{' '}
          {decision.review !== review.id && (
            <>
              in{' '}
              <ReviewLink env={decision.env} id={decision.review}>
                review {decision.review}
              </ReviewLink>
              {decision.env !== review.env && ` of ${decision.env}`}{' '}
            </>
          )}
          <RelativeTime at={decidedAt} />
          {isApproval && standsInFor.length > 0 && `, standing in for ${standsInFor.join(', ')}`}{' '}
          {isVoid && <Tag>{revokedAt === null ? 'An author’s, so it doesn’t count' : 'Taken back'}</Tag>}
        </p>
        <p className={clsx('whitespace-pre-wrap', isVoid && 'text-muted')}>{reason}</p>
        {isApproval && answer === 'deploy-first' && (
          <p className="text-muted">
            Their team must deploy first{awaited.length > 0 && `: producers wait for the end of ${awaited.join(', ')}`}.
          </p>
        )}
      </div>
      {revokedAt === null && (isOwn || mayRevokeAny) && (
        <FormDialog
          trigger={
            <Button size="sm" disabledReason={review.you.cannotDispute}>
              Revoke
            </Button>
          }
          title={isOwn ? 'Revoke your decision' : `Revoke the decision of ${signer}`}
          description="It stops counting at once, and stays in the record."
          submitLabel="Revoke"
          danger
          onSubmit={(form) =>
            revoke.submit({ id: decision.review, decision: decision.id, reason: form.text('reason') })
          }
        >
          <TextArea name="reason" label="Reason" required />
        </FormDialog>
      )}
    </div>
  );
}
