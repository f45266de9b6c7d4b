import type { ReactNode } from 'react';
import { TextDiff } from '@/components/subjects/text-diff';
import { Card } from '@/components/ui/card';
import { FieldPath } from '@/components/ui/field-path';
import { Fold } from '@/components/ui/fold';
import { ReviewLink } from '@/components/ui/name-links';
import type { Review } from './review-data';

/** What differs from the proposal before, for someone who has read that one. */
export function Revision({ review: { revises } }: { review: Review }): ReactNode {
  if (!revises) return null;
  const { id, added, dropped, text } = revises;
  const findings = [
    ...dropped.map((finding) => ({ ...finding, word: 'Gone' })),
    ...added.map((finding) => ({ ...finding, word: 'New' })),
  ];
  return (
    <Card
      title={
        <>
          Revises <ReviewLink id={id}>review {id}</ReviewLink>
        </>
      }
    >
      <ul className="space-y-1 wrap-anywhere">
        {findings.map((finding) => (
          <li key={finding.id}>
            <span className="inline-block w-12 font-medium">{finding.word}</span>
            {finding.path && <FieldPath path={finding.path} />} {finding.title}
          </li>
        ))}
      </ul>
      {text && (
        <Fold summary="Compare the two proposals">
          <TextDiff text={text} names={{ before: `Review ${id}`, after: 'This one' }} unified showAll={false} />
        </Fold>
      )}
    </Card>
  );
}
