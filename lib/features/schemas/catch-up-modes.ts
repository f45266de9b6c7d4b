import { z } from 'zod';
import { openSchemaSource } from '@/lib/adapters/schemas/open-schema-source';
import type { SchemaSource } from '@/lib/adapters/schemas/schema-source';
import { SYSTEM } from '@/lib/domain/access/permissions';
import type { Context } from '@/lib/features/context';
import { name } from '@/lib/features/inputs';
import { job } from '@/lib/features/job';
import { transact } from '@/lib/features/transact';
import { MODE_COLUMNS, refreshModes } from './refresh-modes';

const OVERDUE_AFTER_MS = 3600 * 1000;

const overdueSince = (context: Context) => new Date(context.now().getTime() - OVERDUE_AFTER_MS);

/**
 * A mode costs a request, so a sync reads only so many: first of subjects under review, then of those whose mode has
 * gone longest unread. It leaves any others that are overdue to a job. Gives the failures by subject.
 */
export async function refreshDueModes(
  context: Context,
  env: string,
  source: SchemaSource,
): Promise<Map<string, string>> {
  const { db } = context;
  const room = source.modesPerSync;
  const live = { env, deleted: false };
  const take = Number.isFinite(room) ? room + 1 : undefined;
  const reviews = await db.review.findMany({
    where: { env, state: 'open' },
    select: { subject: true },
    take: take ?? 0,
  });
  const urgent = reviews.map(({ subject }) => subject);
  const inTurn = (name: { in: string[] } | { notIn: string[] }) =>
    db.subject.findMany({
      where: { ...live, name },
      select: MODE_COLUMNS,
      orderBy: { modeReadAt: { sort: 'asc', nulls: 'first' } },
      take,
    });
  const queue = [...(await inTurn({ in: urgent })), ...(await inTurn({ notIn: urgent }))];
  const [due, waiting] = [queue.slice(0, room), queue.slice(room)];

  const globalMode = await source.globalMode();
  const failures = await refreshModes(context, env, source, { globalMode, due, takeTurns: waiting.length > 0 });
  if (waiting.some(({ modeReadAt }) => modeReadAt === null || modeReadAt < overdueSince(context))) {
    await transact(context, SYSTEM, ({ enqueue }) => enqueue(catchUpModes, { env }));
  }
  return failures;
}

/** Reads every overdue mode, beside the syncs and under their rate limit. What fails, a sync meets first and reports. */
export const catchUpModes = job({
  name: 'catch-up-modes',
  data: z.object({ env: name }),
  async run(context, { env }) {
    const environment = context.config.environments.find((each) => each.name === env);
    if (!environment) return;
    const source = openSchemaSource(environment.registry);
    if (!Number.isFinite(source.modesPerSync)) return;
    const overdue = [{ modeReadAt: null }, { modeReadAt: { lt: overdueSince(context) } }];
    for (let after = 0; ;) {
      const due = await context.db.subject.findMany({
        where: { env, deleted: false, id: { gt: after }, OR: overdue },
        select: MODE_COLUMNS,
        orderBy: { id: 'asc' },
        take: source.modesPerSync,
      });
      const last = due.at(-1);
      if (!last) return;
      await refreshModes(context, env, source, { globalMode: await source.globalMode(), due, takeTurns: true });
      after = last.id;
    }
  },
});
