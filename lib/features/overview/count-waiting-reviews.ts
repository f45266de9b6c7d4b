import { z } from 'zod';
import { environmentOf } from '@/lib/features/context';
import { name } from '@/lib/features/inputs';
import { waitingForTeamsOf } from '@/lib/features/reviews/list-reviews';
import { query } from '@/lib/features/use-case';

export const countWaitingReviews = query({
  summary: 'Count the reviews that wait for the sign-off of your teams',
  permission: 'read',
  input: z.object({ env: name }),
  async run(reading, { env }) {
    environmentOf(reading, env);
    return { count: await reading.db.review.count({ where: { env, ...waitingForTeamsOf(reading.actor) } }) };
  },
});
