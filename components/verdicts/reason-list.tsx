'use client';

import clsx from 'clsx';
import type { ReactNode } from 'react';
import { Card } from '@/components/ui/card';
import { Fold } from '@/components/ui/fold';
import { FieldLink, ServiceLink, TopicLink } from '@/components/ui/name-links';
import { STATUS_LOOKS } from '@/components/ui/status-badge';
import { formatCount } from '@/lib/client/format';
import type { Reason } from '@/lib/domain/verdict/verdict';
import { SettleReason } from './settle-reason';

const SHOWN = 10;

interface Props {
  env: string;
  reasons: readonly Reason[];
  /** They stop nothing, and look it. */
  asWarnings?: boolean;
  /** Something more to do about a reason, such as waiving it. */
  renderAction?: (reason: Reason) => ReactNode;
}

/** Each reason with its next step, links to what it names, and the buttons that settle it. */
export function ReasonList({ reasons, ...props }: Props): ReactNode {
  if (reasons.length === 0) return null;
  const listOf = (part: readonly Reason[]) => (
    <Card flush>
      <ul aria-label={props.asWarnings ? 'Warnings' : 'Reasons'} className="divide-y">
        {part.map((reason) => (
          <ReasonItem key={`${reason.message} ${reason.group} ${reason.subject}`} reason={reason} {...props} />
        ))}
      </ul>
    </Card>
  );
  const rest = reasons.slice(SHOWN);
  return (
    <div className="space-y-2">
      {listOf(reasons.slice(0, SHOWN))}
      {rest.length > 0 && (
        <Fold summary={formatCount(rest.length, props.asWarnings ? 'more warning' : 'more reason')}>
          {listOf(rest)}
        </Fold>
      )}
    </div>
  );
}

function ReasonItem({ env, reason, asWarnings, renderAction }: Omit<Props, 'reasons'> & { reason: Reason }): ReactNode {
  const { subject, service, topic, field, problem, nextStep } = reason;
  const { Icon, text, word } = STATUS_LOOKS[asWarnings ? 'info' : reason.verdict];
  return (
    <li className="flex flex-wrap items-start gap-x-3 gap-y-2 px-3 py-2.5">
      <Icon className={clsx('mt-0.5', text)} />
      <div className="min-w-0 flex-1 basis-64 space-y-0.5 wrap-anywhere">
        <p>
          <span className={clsx('font-medium', text)}>{word}:</span> {problem}
        </p>
        <p className="text-muted">{nextStep}</p>
        <p className="flex flex-wrap gap-x-3 text-xs leading-6 empty:hidden">
          {service !== undefined && <ServiceLink env={env} service={service} />}
          {topic !== undefined && <TopicLink env={env} topic={topic} />}
          {subject !== undefined && field !== undefined && hasPage(reason) && (
            <FieldLink env={env} subject={subject} path={field} />
          )}
        </p>
      </div>
      {!asWarnings && (
        <div className="flex gap-1.5 empty:hidden">
          <SettleReason env={env} reason={reason} />
          {renderAction?.(reason)}
        </div>
      )}
    </li>
  );
}

/** Other reasons may name a field that only a proposal, or only a reader's own schema, has. */
function hasPage({ code, writerVersion }: Reason): boolean {
  return code === 'uses-field' || code === 'unknown-uses' || (code === 'needs-field' && writerVersion === undefined);
}
