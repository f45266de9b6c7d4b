'use client';

import { useRouter } from 'next/navigation';
import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { EvidenceAge } from '@/components/ui/evidence-age';
import { ReviewLink } from '@/components/ui/name-links';
import { Notice } from '@/components/ui/notice';
import { VerdictBanner } from '@/components/ui/verdict-banner';
import { routes } from '@/lib/client/routes';
import { useApiMutation } from '@/lib/client/use-api';
import { useRefusal } from '@/lib/client/use-viewer';
import { STATE_WORDS } from '@/lib/domain/review/review-words';
import { RewrittenDocsNote } from './proposed-changes';
import { STATE_STATUS } from './review-badges';
import type { Review } from './review-data';

const WHILE_OPEN = {
  schema: 'this change waits for sign-off',
  deployment: 'this service version would read across a change of meaning',
  contract: 'the contract would change a promise',
  'break-glass': 'someone went ahead whatever the verdict',
};

const ONCE_APPROVED = {
  deployment: 'run can-i-deploy again for its verdict',
  contract: 'the new contract has taken effect',
  'break-glass': 'the override is accounted for, which approves no change',
};

/** The verdict as of now, or how the review ended. */
export function ReviewBanner({ review }: { review: Review }): ReactNode {
  const { ruling, state, version, revisedBy } = review;
  return (
    <>
      {ruling ? (
        <VerdictBanner
          verdict={ruling.verdict}
          title={version !== null && ruling.verdict === 'safe' ? 'nothing stands in its way' : ruling.headline}
          action={
            <EvidenceAge at={ruling.evidenceAt} stale={ruling.reasons.some(({ code }) => code === 'stale-evidence')} />
          }
        >
          {consequenceOf(review)}
          <RewrittenDocsNote {...review} />
        </VerdictBanner>
      ) : (
        <VerdictBanner
          verdict={STATE_STATUS[state]}
          word={state === 'open' ? undefined : STATE_WORDS[state]}
          title={endingOf(review)}
        />
      )}
      {revisedBy !== null && (
        <Notice>
          A later proposal revises this one: <ReviewLink id={revisedBy} />.
        </Notice>
      )}
      {review.findingsMoved && <FindingsMoved review={review} />}
    </>
  );
}

function consequenceOf({ verdict, version, enforced, state }: Review): string {
  if (version !== null) return `It is in the registry already, as v${version}. Being registered approves nothing.`;
  if (verdict === 'safe') return 'All who must sign have. The same check now passes.';
  if (!enforced) return 'The policy is in report mode, so this verdict stops nothing.';
  if (verdict === 'needs-review') return 'The registry would take it, and no known reader would fail to decode it.';
  if (state === 'rejected') return 'It stays blocked until that is taken back, whoever else signs.';
  return 'Sign-offs alone won’t clear it: settle what stands in the way, below.';
}

function endingOf({ state, kind, version }: Review): string {
  switch (state) {
    case 'open':
      return WHILE_OPEN[kind];
    case 'approved':
      return kind === 'schema' ? `signed, and registered as v${version}` : ONCE_APPROVED[kind];
    case 'rejected':
      return 'a reviewer said no';
    case 'changes-requested':
      return 'a reviewer wants it revised';
    case 'withdrawn':
      return 'nobody waits for this, until it is proposed again';
    case 'superseded':
      return 'another proposal has taken its place';
  }
}

function FindingsMoved({ review: { id, env } }: { review: Review }): ReactNode {
  const recheck = useApiMutation('POST /api/reviews/{id}/recheck');
  const refusal = useRefusal('check');
  const router = useRouter();
  const next = recheck.data?.review?.id;
  return (
    <Notice
      status="needs-review"
      title="Its findings have moved"
      action={
        next !== undefined && next !== id ? (
          <Button onClick={() => router.push(routes.review(env, next))}>Go to review {next}</Button>
        ) : (
          <Button pending={recheck.pending} disabledReason={refusal} onClick={() => recheck.run({ id })}>
            Check again
          </Button>
        )
      }
    >
      The approved version, the contract or the policy has changed since the check. A sign-off here covers only the
      findings below.
    </Notice>
  );
}
