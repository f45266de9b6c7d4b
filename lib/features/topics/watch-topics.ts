import type { EnvironmentConfig } from '@/lib/adapters/config/config';
import type { Context } from '@/lib/features/context';
import { digestInventory } from '@/lib/features/inventory/digest-inventory';
import { digestTopics } from './digest-topics';
import { watchDeadLetters } from './watch-dead-letters';
import { watchPoison } from './watch-poison';

/** After a census: works out what the lists of topics and groups and the overview show, and announces poison and dead letters. */
export async function watchTopics(context: Context, environment: EnvironmentConfig): Promise<void> {
  const scene = { db: context.db, environment, now: context.now() };
  await digestTopics(context.db, environment.name);
  await watchDeadLetters(context, scene);
  await watchPoison(context, scene);
  await digestInventory(scene);
}
