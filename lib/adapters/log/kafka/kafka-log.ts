import { Failure } from '@/lib/domain/failure';
import type { Log } from '../log';
import type { KafkaConfig } from '../log-config';
import type { TopicFilter } from '../topic-filter';

export function openKafkaLog(_config: KafkaConfig, _isRead: TopicFilter): Log {
  throw new Failure('unreachable', 'Live brokers are not read yet.');
}
