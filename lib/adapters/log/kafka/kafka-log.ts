import type { Log } from '../log';
import type { KafkaConfig } from '../log-config';
import type { TopicFilter } from '../topic-filter';
import { Cluster } from './cluster';
import { fetchReadings } from './fetch-readings';
import { surveyGroups } from './survey-groups';
import { surveyTopics } from './survey-topics';

const DESCRIBE_RIGHT = 1 << 8;

/** A live cluster. Its connections last for one sync, so an idle server holds none. */
export function openKafkaLog(config: KafkaConfig, isRead: TopicFilter): Log {
  const cluster = new Cluster(config);
  return {
    async survey(expected) {
      const { groups, everyBrokerAnswered } = await surveyGroups(cluster);
      const metadata = await cluster.metadata('all');
      const topics = await surveyTopics(cluster, metadata, isRead, expected);

      const groupStore = metadata.topics.find(({ name }) => name === '__consumer_offsets');
      if (!everyBrokerAnswered || groupStore?.partitions.some(({ leader }) => leader < 0)) {
        return { topics, groups, listing: 'interrupted' };
      }
      // Without Describe on the cluster, a broker lists only the groups that we may describe, and says nothing of it.
      return { topics, groups, listing: (metadata.clusterRights ?? 0) & DESCRIBE_RIGHT ? 'all' : 'permitted' };
    },
    read: (readings, allowance) => fetchReadings(cluster, readings, allowance),
    close: () => cluster.close(),
  };
}
