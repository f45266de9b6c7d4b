'use client';

import type { ReactNode } from 'react';
import { PayloadChecks } from '@/components/payloads/payload-checks';
import { Loaded } from '@/components/ui/loaded';
import { useApi } from '@/lib/client/use-api';
import { Discussion } from './discussion';
import { ReviewBanner } from './review-banner';
import { ReviewChanges } from './review-changes';
import { ReviewHeader } from './review-header';
import { ReviewPlan } from './review-plan';
import { Revision } from './revision';
import { AffectedReaders, Obstacles, Warnings } from './ruling-sections';
import { SignOffBox } from './sign-off-box';
import { WaiverList } from './waiver-list';

export function ReviewPage({ id }: { id: string }): ReactNode {
  const query = useApi('GET /api/reviews/{id}', { id }, { poll: (review) => review?.state === 'open' && 15_000 });
  return (
    <Loaded query={query}>
      {(review) => {
        const { env, ruling, you } = review;
        const proposal = { review: review.id };
        const signedTeams = review.signing.teams.filter(({ signed }) => signed).map(({ team }) => team);
        return (
          <>
            <ReviewHeader review={review} />
            <ReviewBanner review={review} />
            <div key={review.id} className="grid grid-cols-1 items-start gap-6 xl:grid-cols-[minmax(0,1fr)_18rem]">
              <div className="flex min-w-0 flex-col gap-6">
                {ruling && <Obstacles {...{ env, ruling, proposal }} isAuthor={you.isAuthor} />}
                <WaiverList waivers={review.waivers} />
                <Revision review={review} />
                <ReviewChanges review={review} />
                {ruling && <AffectedReaders {...{ env, ruling, signedTeams }} />}
                {ruling && <PayloadChecks proposal={proposal} />}
                {ruling && <Warnings env={env} ruling={ruling} />}
                {ruling && <ReviewPlan review={review} />}
                <Discussion review={review} />
              </div>
              <aside aria-label="Sign-off" className="max-xl:order-first xl:sticky xl:top-4">
                <SignOffBox review={review} />
              </aside>
            </div>
          </>
        );
      }}
    </Loaded>
  );
}
