'use client';

import type { ReactNode } from 'react';
import { TermChanges } from '@/components/contracts/term-changes';
import { Card } from '@/components/ui/card';
import { Link } from '@/components/ui/link';
import { Section } from '@/components/ui/section';
import { STATUS_LOOKS } from '@/components/ui/status-badge';
import { ReasonList } from '@/components/verdicts/reason-list';
import { routes } from '@/lib/client/routes';
import { CommentDialog } from './comment-dialog';
import { FindingCard } from './finding-card';
import { MarkDialog } from './mark-dialog';
import { ProposedChanges } from './proposed-changes';
import type { Review } from './review-data';

/** What is to be signed: findings on the diff where there is one, and by themselves where there isn't. */
export function ReviewChanges({ review }: { review: Review }): ReactNode {
  const { id, env, subject, diff, findings, contract, overridden } = review;
  const onDiff = new Set(diff?.rows.filter(({ status }) => status !== 'unchanged').map(({ path }) => path));
  const apart = findings.filter(({ path }) => !onDiff.has(path));
  return (
    <>
      {apart.length > 0 && (
        <Section title="Findings" count={apart.length}>
          {apart.map((finding) => (
            <FindingCard key={finding.id} review={review} findingId={finding.id} withPath />
          ))}
        </Section>
      )}
      <ProposedChanges
        subject={subject}
        change={review}
        renderFinding={(finding) => <FindingCard review={review} findingId={finding.id} />}
        renderMark={(change) => review.ruling && <MarkDialog env={env} proposal={{ review: id }} change={change} />}
        renderComment={(change) => <CommentDialog review={review} on={change.id} about={change.summary} />}
      />
      {contract && (
        <Card
          title={`Revision ${contract.revision} of the contract`}
          action={<Link href={routes.contract(env, subject)}>See the contract</Link>}
        >
          <TermChanges changes={contract.changes} />
          {contract.reason && <p className="wrap-anywhere text-muted">Its author’s reason: {contract.reason}</p>}
        </Card>
      )}
      {overridden && (
        <Section
          title={`The verdict that was overridden: ${STATUS_LOOKS[overridden.verdict].word}`}
          action={<Link href={routes.check(env, overridden.check)}>See the check</Link>}
        >
          <ReasonList env={env} reasons={overridden.reasons} />
        </Section>
      )}
    </>
  );
}
