import type { Logger } from 'pino';
import type { Config, EnvironmentConfig } from '@/lib/adapters/config/config';
import type { Database } from '@/lib/adapters/db/db';
import type { Queue } from '@/lib/adapters/queue/queue';
import { didYouMean } from '@/lib/domain/did-you-mean';
import { Failure } from '@/lib/domain/failure';

export interface Context {
  db: Database;
  queue: Queue;
  config: Config;
  log: Logger;
  /** Where people reach the pages, with no final slash. */
  publicUrl: string;
  now(): Date;
}

export function environmentOf({ config }: Pick<Context, 'config'>, name: string): EnvironmentConfig {
  const environment = config.environments.find((each) => each.name === name);
  if (environment) return environment;
  const names = config.environments.map((each) => each.name);
  const hint = didYouMean(name, names) || ` There is: ${names.join(', ')}.`;
  throw new Failure('not-found', `There is no environment "${name}".${hint}`);
}
