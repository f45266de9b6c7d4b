import { z } from 'zod';
import { hasRole, type Actor } from '@/lib/domain/access/permissions';
import { ANY_APPROVER, REVIEW_STATES } from '@/lib/domain/review/review-state';
import { environmentOf } from '@/lib/features/context';
import { name, pageOf, paging } from '@/lib/features/inputs';
import { query } from '@/lib/features/use-case';
import type { Prisma } from '@/lib/generated/sqlite/client';
import { nameOf } from './lock-review';
import { findReviews, linkTo } from './stored-review';

/** Open, lacking a sign-off that the actor's teams can give, and not of the actor's own making. */
export function waitingForTeamsOf(actor: Actor): Prisma.ReviewWhereInput {
  const me = nameOf(actor);
  const ownTeam = { waitingFor: { some: { team: { in: [...actor.teams] } } } };
  const anyone = { waitingFor: { some: { team: ANY_APPROVER } }, decisions: { none: { signer: me, revokedAt: null } } };
  return {
    state: 'open',
    authors: { none: { email: me } },
    OR: hasRole(actor.role, 'approver') ? [ownTeam, anyone] : [ownTeam],
  };
}

export const listReviews = query({
  summary: 'List reviews, newest first: those waiting for your teams, those that you opened, or all',
  permission: 'read',
  input: z.object({
    env: name,
    view: z.enum(['waiting', 'mine', 'all']).default('all'),
    state: z.enum(REVIEW_STATES).optional(),
    subject: name.optional(),
    ...paging,
  }),
  async run(reading, { env, view, state, subject, ...page }) {
    const { db, actor } = reading;
    environmentOf(reading, env);
    const views = {
      waiting: waitingForTeamsOf(actor),
      mine: { OR: [{ openedBy: actor.name }, { authors: { some: { email: nameOf(actor) } } }] },
      all: {},
    };
    const where = { env, state, subject, AND: [views[view]] };
    const reviews = await findReviews(db, { where, orderBy: { id: 'desc' }, ...pageOf(page) });
    return {
      rows: reviews.map((review) => {
        const { subject, kind, origin, title, state, version, link, authors, openedBy, openedAt, updatedAt } = review;
        const about = { subject, kind, origin, title, state, version, link, authors, openedBy, openedAt, updatedAt };
        return {
          ...linkTo(reading, review),
          ...about,
          findings: review.asks.length,
          waitingFor: review.waitingFor.toSorted(),
        };
      }),
      total: await db.review.count({ where }),
      waiting: await db.review.count({ where: { env, ...views.waiting } }),
    };
  },
});
