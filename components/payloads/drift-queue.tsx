import type { ReactNode } from 'react';
import { Queue, QueueItem } from '@/components/overview/queue';
import { FieldLink, ServiceLink, TopicLink } from '@/components/ui/name-links';
import { RelativeTime } from '@/components/ui/relative-time';
import { useApi } from '@/lib/client/use-api';

/** For the overview. It is left out while nothing drifts, since most topics are not sampled. */
export function DriftQueue({ env }: { env: string }): ReactNode {
  const { rows = [], total = 0 } = useApi('GET /api/environments/{env}/drift', { env }).data ?? {};
  if (total === 0) return null;
  return (
    <Queue title="Values that have drifted" total={total} quiet="">
      {rows.map(({ id, subject, field, what, topic, beganAt, endedAt, deployment }) => (
        <QueueItem
          key={id}
          status="needs-review"
          title={
            <>
              <FieldLink subject={subject} path={field} /> {what}
            </>
          }
          aside={<RelativeTime at={beganAt} />}
        >
          On <TopicLink topic={topic} />, with no change to its schema. {endedAt && 'It has since gone back. '}
          {deployment && (
            <>
              The nearest deployment is <ServiceLink service={deployment.service} /> {deployment.version}.
            </>
          )}
        </QueueItem>
      ))}
    </Queue>
  );
}
