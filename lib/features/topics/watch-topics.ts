import type { EnvironmentConfig } from '@/lib/adapters/config/config';
import type { Context } from '@/lib/features/context';
import { countUnclaimed } from '@/lib/features/overview/count-unclaimed';
import { digestTopics } from './digest-topics';
import { watchDeadLetters } from './watch-dead-letters';
import { watchPoison } from './watch-poison';

/** After a census: works out what the topics list and the overview show, and announces poison and dead letters. */
export async function watchTopics(context: Context, environment: EnvironmentConfig): Promise<void> {
  const scene = { db: context.db, environment, now: context.now() };
  await digestTopics(context.db, environment.name);
  await watchDeadLetters(context, scene);
  await watchPoison(context, scene);
  await countUnclaimed(scene);
}
