'use client';

import { ChevronDown, ChevronUp, Download, GitPullRequest } from 'lucide-react';
import { useRouter } from 'next/navigation';
import type { ReactNode } from 'react';
import { Button, ButtonLink } from '@/components/ui/button';
import { SubjectLink } from '@/components/ui/name-links';
import { PageHeader } from '@/components/ui/page-header';
import { RelativeTime } from '@/components/ui/relative-time';
import { apiUrl } from '@/lib/client/api';
import { routes } from '@/lib/client/routes';
import { useShortcut } from '@/lib/client/use-shortcut';
import { ORIGIN_WORDS } from '@/lib/domain/review/review-words';
import { KindTag, StateBadge } from './review-badges';
import type { Review } from './review-data';

export function ReviewHeader({ review }: { review: Review }): ReactNode {
  const { id, env, subject, title, state, origin, authors, link, openedAt } = review;
  return (
    <PageHeader
      title={title}
      breadcrumb={[{ label: 'Reviews', href: routes.reviews(env) }]}
      badges={
        <>
          <StateBadge state={state} />
          <KindTag {...review} />
        </>
      }
      description={
        <p className="wrap-anywhere">
          Review {id} of <SubjectLink subject={subject} />, opened <RelativeTime at={openedAt} /> {ORIGIN_WORDS[origin]}
          {origin !== 'unreviewed' && ` by ${review.openedBy}`}.{' '}
          {authors.length > 0
            ? `${authors.length === 1 ? 'Author' : 'Authors'}: ${authors.join(', ')}.`
            : 'No author is known.'}
        </p>
      }
      action={
        <>
          <PullRequestLink link={link} />
          <ButtonLink download href={apiUrl('GET /api/reviews/{id}/evidence', { id })}>
            <Download /> Evidence
          </ButtonLink>
          <Step env={env} to={review.newer} shortcut="k" label="Previous open review" icon={<ChevronUp />} />
          <Step env={env} to={review.older} shortcut="j" label="Next open review" icon={<ChevronDown />} />
        </>
      }
    />
  );
}

export function PullRequestLink({ link }: { link: string | null }): ReactNode {
  if (link === null) return null;
  return (
    <ButtonLink href={link} target="_blank" rel="noreferrer" title={link}>
      <GitPullRequest /> Pull request
    </ButtonLink>
  );
}

interface StepProps {
  env: string;
  to: number | null;
  shortcut: string;
  label: string;
  icon: ReactNode;
}

function Step({ env, to, shortcut, label, icon }: StepProps): ReactNode {
  const router = useRouter();
  const go = () => to !== null && router.push(routes.review(env, to));
  useShortcut(shortcut, go);
  return (
    <Button
      size="icon"
      className="size-8"
      aria-label={`${label} (${shortcut.toUpperCase()})`}
      aria-keyshortcuts={shortcut}
      disabledReason={to === null && `There is no ${label.toLowerCase()}.`}
      onClick={go}
    >
      {icon}
    </Button>
  );
}
