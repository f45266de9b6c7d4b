'use client';

import clsx from 'clsx';
import type { ReactNode } from 'react';
import { FieldPath } from '@/components/ui/field-path';
import { STATUS_LOOKS, StatusBadge } from '@/components/ui/status-badge';
import { CommentDialog } from './comment-dialog';
import type { Review } from './review-data';

/** `withPath` is for a finding that isn't on a diff, which would show its field and its evidence. */
export function FindingCard({
  review,
  findingId,
  withPath,
}: {
  review: Review;
  findingId: string;
  withPath?: boolean;
}): ReactNode {
  const finding = review.findings.find(({ id }) => id === findingId);
  if (!finding) return null;
  const { id, path, paths, morePaths, title, effect, evidence, question, alternative, signed } = finding;
  const { Icon, text, box } = STATUS_LOOKS[signed ? 'neutral' : 'needs-review'];
  const answers = review.decisions.filter(({ notes, revokedAt }) => revokedAt === null && notes[id] !== undefined);
  const others = paths.filter((other) => other !== path);
  return (
    <article
      aria-label={`Finding: ${title}`}
      className={clsx('flex items-start gap-3 rounded-md border px-3 py-2.5', box)}
    >
      {!signed && <Icon className={clsx('mt-0.5', text)} />}
      <div className="min-w-0 flex-1 space-y-1.5 wrap-anywhere">
        <p className="text-base">
          {withPath && path !== '' && (
            <>
              <FieldPath path={path} />{' '}
            </>
          )}
          <strong className="font-semibold">{title}:</strong> {effect}{' '}
          {signed && <StatusBadge status="safe">Signed</StatusBadge>}
        </p>
        {withPath && evidence.before + evidence.after !== '' && (
          <div className="text-muted">
            <p>Before: {evidence.before || 'nothing'}</p>
            <p>After: {evidence.after || 'nothing'}</p>
          </div>
        )}
        {others.length > 0 && (
          <p className="text-muted">
            Also at <span className="font-mono">{others.slice(0, 5).join(', ')}</span>
            {(morePaths || others.length > 5) && ', and more'}
          </p>
        )}
        <p className="font-medium">{question}</p>
        {answers.map((decision) => (
          <p key={decision.id} className="border-l-2 border-line-strong pl-2 whitespace-pre-wrap">
            <span className="text-muted">{decision.signer}:</span> {decision.notes[id]}
          </p>
        ))}
        {alternative && review.kind !== 'deployment' && <p className="text-muted">Safer: {alternative}</p>}
      </div>
      <CommentDialog review={review} on={id} about={title} />
    </article>
  );
}
