import { z } from 'zod';
import { NOTIFICATION_KINDS } from '@/lib/domain/notifications/kinds';

/** Apart from its handler, so that `transact` can enqueue it. */
export const NOTIFY_JOB = {
  name: 'notify',
  data: z.object({
    id: z.string(),
    kind: z.enum(NOTIFICATION_KINDS),
    at: z.iso.datetime(),
    /** The person behind the cause, who needs no telling. */
    by: z.string().optional(),
    env: z.string().optional(),
    subject: z.string().optional(),
    text: z.string(),
    /** JSON: the audit entry's. */
    details: z.string(),
  }),
};

export type Cause = z.output<typeof NOTIFY_JOB.data>;
