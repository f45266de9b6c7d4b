'use client';

import { MessageSquare } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { FormDialog } from '@/components/ui/dialog';
import { TextArea } from '@/components/ui/fields';
import { formatCount } from '@/lib/client/format';
import { useApiMutation } from '@/lib/client/use-api';
import { useRefusal } from '@/lib/client/use-viewer';
import type { Review } from './review-data';

/** The thread on one change or finding. */
export function CommentDialog({ review, on, about }: { review: Review; on: string; about: string }): ReactNode {
  const comment = useApiMutation('POST /api/reviews/{id}/comments', { done: 'Comment added' });
  const refusal = useRefusal('discuss');
  const thread = review.comments.filter(({ changeId }) => changeId === on);
  const label = thread.length === 0 ? 'Comment' : formatCount(thread.length, 'comment');
  return (
    <FormDialog
      trigger={
        <Button variant="ghost" size="sm" className="-my-0.5 h-6! px-1!" aria-label={`${label} on: ${about}`}>
          <MessageSquare className="size-3.5" /> {thread.length > 0 && thread.length}
        </Button>
      }
      title="Comment"
      description={about}
      submitLabel="Comment"
      disabledReason={refusal}
      onSubmit={(form) => comment.submit({ id: review.id, change: on, text: form.text('text') })}
    >
      {thread.map(({ id, author, text }) => (
        <div key={id} className="border-l-2 border-line-strong pl-2 wrap-anywhere">
          <p className="text-xs text-muted">{author}</p>
          <p className="whitespace-pre-wrap">{text}</p>
        </div>
      ))}
      <TextArea name="text" label="Your comment" required />
    </FormDialog>
  );
}
