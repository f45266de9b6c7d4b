import { z } from 'zod';
import { NOTIFICATION_KINDS } from '@/lib/domain/notifications/kinds';

const text = z.string().min(1);
const address = z.url({ protocol: /^https?$/ });

const route = z
  .strictObject({
    /** Each list that is given narrows what the route gets. */
    teams: z.array(text).optional(),
    environments: z.array(text).optional(),
    kinds: z.array(z.enum(NOTIFICATION_KINDS)).optional(),
    email: z.email().optional(),
    slack: address.optional(),
    webhook: z.strictObject({ url: address, secret: z.string().min(16) }).optional(),
  })
  .refine(
    ({ email, slack, webhook }) => [email, slack, webhook].filter(Boolean).length === 1,
    'Give one of email, slack and webhook.',
  );

export const notifyConfig = z
  .strictObject({
    smtp: z.strictObject({ url: z.url({ protocol: /^smtps?$/ }), from: text }).optional(),
    routes: z.array(route).default([]),
  })
  .refine(({ smtp, routes }) => smtp ?? routes.every(({ email }) => !email), 'A route by e-mail needs smtp.');

export type NotifyConfig = z.output<typeof notifyConfig>;
export type Route = NotifyConfig['routes'][number];
