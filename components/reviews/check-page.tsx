'use client';

import type { ReactNode } from 'react';
import { PayloadChecks } from '@/components/payloads/payload-checks';
import { ButtonLink } from '@/components/ui/button';
import { EvidenceAge } from '@/components/ui/evidence-age';
import { Loaded } from '@/components/ui/loaded';
import { SubjectLink } from '@/components/ui/name-links';
import { Notice } from '@/components/ui/notice';
import { PageHeader } from '@/components/ui/page-header';
import { RelativeTime } from '@/components/ui/relative-time';
import { STATUS_LOOKS } from '@/components/ui/status-badge';
import { VerdictBanner } from '@/components/ui/verdict-banner';
import { routes } from '@/lib/client/routes';
import { useApi } from '@/lib/client/use-api';
import { MarkDialog } from './mark-dialog';
import { ProposedChanges, RewrittenDocsNote } from './proposed-changes';
import type { Check } from './review-data';
import { PullRequestLink } from './review-header';
import { AffectedReaders, Obstacles, Warnings } from './ruling-sections';
import { WaiverList } from './waiver-list';

/** One run of `check` or `can-i-deploy`. A proposal with no finding has no review, so it is marked and waived here. */
export function CheckPage({ id }: { id: string }): ReactNode {
  return <Loaded query={useApi('GET /api/checks/{id}', { id })}>{(check) => <CheckView check={check} />}</Loaded>;
}

function CheckView({ check }: { check: Check }): ReactNode {
  const { id, env, kind, about, ruling, review, isLive, givenVerdict, breakGlass } = check;
  const proposal = { check: id };
  return (
    <>
      <PageHeader
        title={`Check ${id}`}
        breadcrumb={[{ label: 'Reviews', href: routes.reviews(env) }]}
        description={
          <>
            {kind === 'schema' ? (
              <>
                A schema for <SubjectLink subject={about} />
              </>
            ) : (
              `Deploying ${about}`
            )}
            , asked by {check.askedBy} <RelativeTime at={check.askedAt} />.
          </>
        }
        action={
          <>
            <PullRequestLink link={check.link} />
            {review !== null && (
              <ButtonLink variant="primary" href={routes.review(env, review)}>
                Go to review {review}
              </ButtonLink>
            )}
          </>
        }
      />
      <VerdictBanner
        verdict={ruling.verdict}
        title={kind === 'schema' ? ruling.headline : `deploying ${about}`}
        action={<EvidenceAge at={ruling.evidenceAt} />}
      >
        {isLive
          ? givenVerdict !== ruling.verdict &&
            `That is as of now. The check itself was told “${STATUS_LOOKS[givenVerdict].word}”.`
          : 'This is the verdict as it was given. Run the command again for the present one.'}
        <RewrittenDocsNote {...check} />
      </VerdictBanner>
      {breakGlass !== null && (
        <Notice status="needs-review" title="The glass was broken">
          {breakGlass}
        </Notice>
      )}
      <Obstacles {...{ env, ruling, proposal }} isAuthor={check.you.isAuthor} />
      <WaiverList waivers={check.waivers} />
      <ProposedChanges
        subject={about}
        change={check}
        renderMark={(change) => <MarkDialog {...{ env, proposal, change }} />}
      />
      <AffectedReaders env={env} ruling={ruling} />
      {isLive && <PayloadChecks proposal={proposal} />}
      <Warnings env={env} ruling={ruling} />
    </>
  );
}
