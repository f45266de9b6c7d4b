import { setTimeout as sleep } from 'node:timers/promises';
import pLimit from 'p-limit';
import type { GroupSurvey, Log, QueueSurvey, TopicSurvey } from '../log';
import { filteredTopic, type TopicFilter, unreadTopic } from '../topic-filter';
import { type DescribedHost, describeQueues } from './describe-queues';
import { checkAccess, fetchListings, type ListedQueue, listQueues, unlessMissing } from './listings';
import { Management, Refusal } from './management';
import type { RabbitConfig } from './rabbitmq-config';
import { readStream } from './read-stream';
import { StreamConnection } from './stream-connection';
import { fetchStoredOffsets, retentionOf, type StreamDetails, surveyStream } from './survey-stream';

const STREAMS_AT_ONCE = { surveyed: 32, read: 4 };

/** One virtual host. Only streams are ever consumed from: of any other queue, it asks the management API alone. */
export function openRabbitLog(config: RabbitConfig, isRead: TopicFilter): Log {
  const { vhost } = config;
  const api = new Management(config);
  const connection = new StreamConnection(config, api);

  /** A stream is a topic. Its readers are a group of its own name, and one for each stored offset. */
  async function describeStream(stream: ListedQueue, host: DescribedHost): Promise<[TopicSurvey, GroupSurvey[]]> {
    const { name } = stream;
    const carries = [...(host.subjectsOf.get(name) ?? [])];
    const groups: GroupSurvey[] = [{ name, ...host.membersOf(name), offsets: new Map([[name, {}]]) }];
    if (!isRead(name)) return [{ ...filteredTopic(name), carries }, groups];

    try {
      for (const [consumer, offset] of await fetchStoredOffsets(api, vhost, name)) {
        groups.push({ name: consumer, state: 'undescribed', clientIds: [], offsets: new Map([[name, { 0: offset }]]) });
      }
      const details = await api.get<StreamDetails>(['queues', vhost, name]).catch(unlessMissing({}));
      const partitions = [await surveyStream(connection, name, details)];
      const config = retentionOf(details, host.topology.policyOf(stream));
      return [{ name, config, compacts: false, partitions, carries }, groups];
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return [{ ...unreadTopic(name, error.message), carries }, groups];
    }
  }

  return {
    async survey(expected, schemasAge = Infinity) {
      const startedAt = performance.now();
      await checkAccess(api, vhost);
      const listings = await fetchListings(api, vhost);
      let host = describeQueues(listings, config);

      // A 0 from before the last new version would leave the version before it in doubt, so it is worth a short wait.
      const isTooOld = ({ name, depth, countAge }: QueueSurvey) =>
        depth === 0 && countAge > schemasAge && host.subjectsOf.has(name);
      if (host.queues.some(isTooOld)) {
        await sleep(Math.max(0, startedAt + config.countLagSeconds * 1000 - schemasAge - performance.now()) + 1);
        listings.queues = await listQueues(api, vhost);
        host = describeQueues(listings, { ...config, countLagSeconds: schemasAge / 1000 });
      }

      const streams = await pLimit(STREAMS_AT_ONCE.surveyed).map(
        listings.queues.filter(
          ({ name, type }) => type === 'stream' && (isRead(name) || expected.has(name) || host.subjectsOf.has(name)),
        ),
        (stream) => describeStream(stream, host),
      );
      return {
        topics: [...host.exchanges, ...streams.map(([topic]) => topic)],
        groups: joinNamesakes([...host.groups, ...streams.flatMap(([, groups]) => groups)]),
        queues: host.queues,
        listing: 'all',
        groupsExpire: false,
      };
    },

    async read(readings, allowance) {
      await pLimit(STREAMS_AT_ONCE.read).map(readings, (reading) =>
        readStream(connection, reading, allowance, config.schemaIdHeader),
      );
    },

    async close() {
      await connection.close();
      await api.close();
    },
  };
}

/** One consumer name may store offsets in several streams. */
function joinNamesakes(groups: readonly GroupSurvey[]): GroupSurvey[] {
  const joined = new Map<string, GroupSurvey>();
  for (const group of groups) {
    const first = joined.get(group.name);
    if (!first) joined.set(group.name, group);
    else {
      first.dormant &&= group.dormant;
      for (const [topic, offsets] of group.offsets) first.offsets.set(topic, offsets);
    }
  }
  return [...joined.values()];
}
