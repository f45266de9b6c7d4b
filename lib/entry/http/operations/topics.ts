import { listQueues } from '@/lib/features/queues/list-queues';
import { getPartition } from '@/lib/features/topics/get-partition';
import { getRetained } from '@/lib/features/topics/get-retained';
import { getRetentionMap } from '@/lib/features/topics/get-retention-map';
import { getTopic } from '@/lib/features/topics/get-topic';
import { listDeadLetterRoutes } from '@/lib/features/topics/list-dead-letter-routes';
import { listPoison } from '@/lib/features/topics/list-poison';
import { listTopicGroups } from '@/lib/features/topics/list-topic-groups';
import { listTopics } from '@/lib/features/topics/list-topics';

export const topicOperations = {
  'GET /api/environments/{env}/topics': listTopics,
  'GET /api/environments/{env}/topics/{topic}': getTopic,
  'GET /api/environments/{env}/topics/{topic}/retained': getRetained,
  'GET /api/environments/{env}/topics/{topic}/map': getRetentionMap,
  'GET /api/environments/{env}/topics/{topic}/partitions/{partition}': getPartition,
  'GET /api/environments/{env}/topics/{topic}/groups': listTopicGroups,
  'GET /api/environments/{env}/topics/{topic}/poison': listPoison,
  'GET /api/environments/{env}/topics/{topic}/dead-letters': listDeadLetterRoutes,
  'GET /api/environments/{env}/topics/{topic}/queues': listQueues,
};
