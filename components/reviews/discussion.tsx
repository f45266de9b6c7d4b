'use client';

import { MessageSquare } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Card } from '@/components/ui/card';
import { TextArea } from '@/components/ui/fields';
import { Form } from '@/components/ui/form';
import { Link } from '@/components/ui/link';
import { RelativeTime } from '@/components/ui/relative-time';
import { Section } from '@/components/ui/section';
import { routes } from '@/lib/client/routes';
import { useApiMutation } from '@/lib/client/use-api';
import { useRefusal } from '@/lib/client/use-viewer';
import { DecisionEntry } from './decision-entry';
import type { Review } from './review-data';

/** Decisions and comments, oldest first. */
export function Discussion({ review }: { review: Review }): ReactNode {
  const comment = useApiMutation('POST /api/reviews/{id}/comments', { done: 'Comment added' });
  const refusal = useRefusal('discuss');
  const [draft, setDraft] = useState('');
  const entries = [
    ...review.decisions.map((decision) => ({
      at: decision.decidedAt,
      node: <DecisionEntry key={`decision ${decision.id}`} {...{ review, decision }} />,
    })),
    ...review.comments.map((each) => ({
      at: each.writtenAt,
      node: <CommentEntry key={each.id} review={review} comment={each} />,
    })),
  ].toSorted((a, b) => a.at.localeCompare(b.at));
  return (
    <Section title="Decisions and comments" count={entries.length}>
      {entries.length > 0 && <Card flush>{entries.map(({ node }) => node)}</Card>}
      <Form
        submitLabel="Comment"
        disabledReason={refusal}
        onSubmit={() => comment.submit({ id: review.id, text: draft }).then(() => setDraft(''))}
      >
        <TextArea
          label="Add a comment"
          rows={2}
          required
          value={draft}
          onChange={(event) => setDraft(event.target.value)}
        />
      </Form>
    </Section>
  );
}

function CommentEntry({ review, comment }: { review: Review; comment: Review['comments'][number] }): ReactNode {
  const { author, text, changeId, writtenAt } = comment;
  const on = [...(review.diff?.changes ?? []), ...review.findings].find(({ id }) => id === changeId);
  return (
    <div className="flex gap-3 px-3 py-2.5">
      <MessageSquare className="mt-0.5 text-muted" />
      <div className="min-w-0 wrap-anywhere">
        <p className="text-muted">
          <span className="font-medium text-ink">{author}</span> commented{' '}
          {on ? (
            <>
              on{' '}
              <Link href={routes.review(review.env, review.id, { change: on.id })} scroll={false}>
                {on.path && `${on.path}: `}
                {'title' in on ? on.title : on.summary}
              </Link>{' '}
            </>
          ) : (
            changeId !== null && 'on a change that has since gone, '
          )}
          <RelativeTime at={writtenAt} />
        </p>
        <p className="whitespace-pre-wrap">{text}</p>
      </div>
    </div>
  );
}
