import { z } from 'zod';
import { fromJson } from '@/lib/adapters/db/db';
import type { Route } from '@/lib/adapters/notify/notify-config';
import { sendMessage } from '@/lib/adapters/notify/send-message';
import { SYSTEM } from '@/lib/domain/access/permissions';
import { sha256 } from '@/lib/domain/hash';
import type { NotificationKind } from '@/lib/domain/notifications/kinds';
import { job } from '@/lib/features/job';
import { transact } from '@/lib/features/transact';
import { audienceOf } from './audience-of';
import { NOTIFY_JOB } from './notify-job';

/** Names a destination without its address, which may be a secret. */
function destinationOf({ email, slack, webhook }: Route): string {
  return sha256(email ?? slack ?? webhook?.url ?? '');
}

/** Puts a notification in each person's list, and queues one delivery for each destination, so that each is retried alone. */
export const notify = job({
  ...NOTIFY_JOB,
  async run(context, cause) {
    const { id, kind, at, env, subject, text, details } = cause;
    const { teams, people, path } = await audienceOf(context.db, cause);
    const { smtp, routes = [] } = context.config.notifications ?? {};
    const wants = (route: Route) =>
      (route.kinds?.includes(kind) ?? (kind !== 'audit-head' || route.webhook !== undefined)) &&
      (route.environments?.includes(env ?? '') ?? true) &&
      (route.teams?.some((team) => teams.includes(team)) ?? true);
    const targets: Route[] = [...routes.filter(wants), ...(smtp ? people.map((email) => ({ email })) : [])];

    await transact(context, SYSTEM, async ({ tx, enqueue }) => {
      if ((await tx.notification.count({ where: { id } })) > 0) return;
      const recipients = { createMany: { data: [...new Set(people)].map((email) => ({ email, at })) } };
      const data = { id, kind, at, env, subject, text, details, path, teams: JSON.stringify(teams), recipients };
      await tx.notification.create({ data, select: { id: true } });
      for (const target of targets)
        await enqueue(deliver, { id, destination: destinationOf(target), email: target.email });
    });
  },
});

export const deliver = job({
  name: 'deliver-notification',
  data: z.object({ id: z.string(), destination: z.string(), email: z.string().optional() }),
  async run({ db, config, publicUrl }, { id, destination, email }) {
    const settings = config.notifications;
    const route =
      email === undefined ? settings?.routes.find((each) => destinationOf(each) === destination) : { email };
    const waiting = await db.notification.findUnique({ where: { id, deliveries: { none: { destination } } } });
    // It was sent already, or its route has since left the configuration.
    if (!settings || !route || !waiting) return;
    const { path, kind, teams, details, ...rest } = waiting;
    await sendMessage(settings, route, {
      ...rest,
      kind: kind as NotificationKind,
      teams: fromJson(teams),
      details: fromJson(details),
      url: publicUrl + path,
    });
    await db.delivery.create({ data: { notificationId: id, destination } });
  },
});
