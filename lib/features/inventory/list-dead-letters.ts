import type { EnvironmentConfig } from '@/lib/adapters/config/config';
import type { Db } from '@/lib/adapters/db/db';
import { keysMatching } from '@/lib/domain/inventory/name-keys';
import { matchesPattern } from '@/lib/domain/name-pattern';
import { findRunning } from './find-running';

export interface DeadLetterRoute {
  service: string;
  serviceVersion?: string | undefined;
  /** As the manifest names it, which may be a pattern. */
  group?: string | undefined;
  /** Left out where the reader declares none. */
  deadLetter?: string | undefined;
}

/** Each running reader of a topic, and where it sends the records that it can't handle. */
export async function listDeadLetters(
  db: Db,
  environment: EnvironmentConfig,
  topic: string,
  now: Date,
): Promise<DeadLetterRoute[]> {
  const running = await findRunning({ db, environment, now }, keysMatching('topic', [topic]));
  return running.flatMap(({ party: { service, serviceVersion }, bindings }) =>
    bindings
      .filter((each) => each.direction === 'read' && each.side === 'value' && matchesPattern(each.topic ?? '', topic))
      .map(({ group, deadLetter }) => ({ service, serviceVersion, group, deadLetter })),
  );
}
