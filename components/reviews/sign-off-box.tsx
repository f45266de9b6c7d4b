'use client';

import { CircleCheck, CircleDashed } from 'lucide-react';
import type { ReactNode } from 'react';
import { Card } from '@/components/ui/card';
import { STATUS_LOOKS } from '@/components/ui/status-badge';
import { formatCount } from '@/lib/client/format';
import { isClosed } from '@/lib/domain/review/review-state';
import { DECISION_WORDS } from '@/lib/domain/review/review-words';
import { ApproveDialog } from './approve-dialog';
import { ObjectDialog, WithdrawDialog } from './object-dialog';
import type { Review } from './review-data';

const MAX_NAMED = 3;

/** Who has signed, who must, and the buttons. */
export function SignOffBox({ review }: { review: Review }): ReactNode {
  const { signing, objections, revises, you } = review;
  const { teams, missingSigners, authorUnknown } = signing;
  const awaited = teams.filter(({ signed }) => !signed).length;
  const ofTeams = teams.flatMap(({ signedBy }) => signedBy);
  return (
    <Card
      flush
      title="Sign-off"
      action={
        teams.length > 0 && (
          <span className="text-xs text-muted">
            {teams.length - awaited} of {formatCount(teams.length, 'team')}
          </span>
        )
      }
    >
      <ul className="divide-y overflow-y-auto empty:hidden xl:max-h-[60dvh]">
        {objections.map(({ kind, signer }, index) => {
          const { Icon, text } = STATUS_LOOKS[kind === 'reject' ? 'blocked' : 'needs-review'];
          return (
            <Line key={index} icon={<Icon className={text} />} title={signer}>
              Has {DECISION_WORDS[kind]}
              {kind === 'reject' && ' it'}
            </Line>
          );
        })}
        {teams.map(({ team, signed, signedBy, anyApprover, approvers }) => (
          <Line key={team} icon={signed ? SIGNED : WAITING} title={team}>
            {signed
              ? `Signed by ${signedBy.join(', ')}${anyApprover ? ', standing in' : ''}`
              : anyApprover
                ? 'Waiting for any approver: the team has none who may sign'
                : `Waiting for ${approvers.slice(0, MAX_NAMED).join(' or ')}${approvers.length > MAX_NAMED ? ', among others' : ''}`}
          </Line>
        ))}
        {signing.signers
          .filter((signer) => !ofTeams.includes(signer))
          .map((signer) => (
            <Line key={signer} icon={SIGNED} title={signer}>
              Signed
            </Line>
          ))}
        {(missingSigners > 1 || missingSigners > awaited) && (
          <Line
            icon={WAITING}
            title={missingSigners === 1 ? 'One approver, from any team' : `${missingSigners} different people`}
          >
            {authorUnknown ? 'No author is known, so two people must sign' : 'Must still sign'}
          </Line>
        )}
      </ul>
      {revises && revises.endedSignOffs.length > 0 && (
        <p className="px-4 py-2.5 text-xs wrap-anywhere text-muted">
          The revision ended the sign-off of {revises.endedSignOffs.join(', ')}: it has findings that they haven’t seen.
        </p>
      )}
      {!isClosed(review.state) && (
        <div className="space-y-2 p-3">
          <div className="grid grid-cols-[1fr_auto] gap-2">
            <ApproveDialog review={review} />
            <ObjectDialog review={review} decision="request-changes" />
            <ObjectDialog review={review} decision="reject" />
            {you.cannotWithdraw === undefined && <WithdrawDialog review={review} />}
          </div>
          {you.cannotDecide && <p className="px-1 text-xs text-muted">{you.cannotDecide}</p>}
        </div>
      )}
    </Card>
  );
}

const SIGNED = <CircleCheck className="text-safe" />;
const WAITING = <CircleDashed className="text-review" />;

function Line({ icon, title, children }: { icon: ReactNode; title: string; children: ReactNode }): ReactNode {
  return (
    <li className="flex gap-2.5 px-4 py-2.5">
      <span className="mt-0.5">{icon}</span>
      <div className="min-w-0 wrap-anywhere">
        <p className="font-medium">{title}</p>
        <p className="text-xs text-muted">{children}</p>
      </div>
    </li>
  );
}
