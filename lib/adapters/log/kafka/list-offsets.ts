import { groupBy } from '@/lib/domain/group-by';
import { describeError } from './api';
import type { BrokerConnection } from './broker-connection';
import type { PartitionName } from './cluster';
import { ISOLATION, listOffsetsApi, NOT_A_REPLICA } from './topic-apis';

const POINTS = {
  start: { time: -2n, isolation: ISOLATION.uncommitted },
  end: { time: -1n, isolation: ISOLATION.uncommitted },
  stable: { time: -1n, isolation: ISOLATION.committed },
};

/** One offset of each partition that a broker leads, in one request. The answer is an offset, or why there is none. */
export async function listOffsets(
  broker: BrokerConnection,
  partitions: readonly PartitionName[],
  point: keyof typeof POINTS,
): Promise<(partition: PartitionName) => bigint | string> {
  const { time, isolation } = POINTS[point];
  const topics = [...groupBy(partitions, ({ topic }) => topic)].map(([name, ofTopic]) => ({
    name,
    partitions: [...new Set(ofTopic.map(({ partition }) => partition))].map((number) => ({ number, time })),
  }));
  const response = await broker.ask(listOffsetsApi, { replica: NOT_A_REPLICA, isolation, topics });
  const answers = new Map(
    response.topics.map(({ name, partitions }) => [name, new Map(partitions.map((answer) => [answer.number, answer]))]),
  );
  return ({ topic, partition }) => {
    const answer = answers.get(topic)?.get(partition);
    if (answer?.error) return describeError(answer.error);
    return answer && answer.offset >= 0n ? answer.offset : 'the broker gave no offset';
  };
}
