'use client';

import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Notice } from '@/components/ui/notice';
import { RelativeTime } from '@/components/ui/relative-time';
import { Section } from '@/components/ui/section';
import { useApiMutation } from '@/lib/client/use-api';
import { useRefusal } from '@/lib/client/use-viewer';
import type { Review } from './review-data';

export function WaiverList({ waivers }: Pick<Review, 'waivers'>): ReactNode {
  const end = useApiMutation('DELETE /api/waivers/{id}', { done: 'Waiver ended' });
  const refusal = useRefusal('waive');
  if (waivers.length === 0) return null;
  return (
    <Section title="Waivers" count={waivers.length}>
      {waivers.map(({ id, problem, grantedBy, reason, expiresAt }) => (
        <Notice
          key={id}
          title={problem}
          action={
            <Button size="sm" disabledReason={refusal} onClick={() => end.run({ id })}>
              End it
            </Button>
          }
        >
          Waived by {grantedBy}: “{reason}” Expires <RelativeTime at={expiresAt} />.
        </Notice>
      ))}
    </Section>
  );
}
