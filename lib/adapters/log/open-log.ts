import type { Log } from './log';
import type { LogConfig } from './log-config';
import { topicFilter } from './topic-filter';

/** Only the kind of log that is configured gets loaded. */
export async function openLog(config: LogConfig): Promise<Log> {
  const isRead = topicFilter(config);
  if ('url' in config) return (await import('./rabbitmq/rabbitmq-log')).openRabbitLog(config, isRead);
  return config.snapshot === undefined
    ? (await import('./kafka/kafka-log')).openKafkaLog(config, isRead)
    : (await import('./snapshot/snapshot-log')).openSnapshotLog(config.snapshot, isRead);
}
