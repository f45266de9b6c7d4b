import type { Log } from './log';
import type { KafkaConfig } from './log-config';
import { topicFilter } from './topic-filter';

/** Only the kind of log that is configured gets loaded. */
export async function openLog(config: KafkaConfig): Promise<Log> {
  const isRead = topicFilter(config);
  return config.snapshot === undefined
    ? (await import('./kafka/kafka-log')).openKafkaLog(config, isRead)
    : (await import('./snapshot/snapshot-log')).openSnapshotLog(config.snapshot, isRead);
}
