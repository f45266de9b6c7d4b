import { setImmediate as nextTurn } from 'node:timers/promises';
import pLimit from 'p-limit';
import type { Reading } from '@/lib/domain/census/reading';
import { sizeOfBatch, splitBatches, viewOf } from '@/lib/domain/census/record-batch';
import { messageOf } from '@/lib/domain/failure';
import { groupBy } from '@/lib/domain/group-by';
import { countBatches } from '../count-batches';
import type { Allowance } from '../log';
import { describeError, ERROR } from './api';
import type { BrokerConnection } from './broker-connection';
import { type Cluster, persist } from './cluster';
import { FETCH_BYTES, giveBackFrame } from './framed-socket';
import { listOffsets } from './list-offsets';
import { fetchApi, ISOLATION, NOT_A_REPLICA } from './topic-apis';
import type { ValueOf } from './wire';

const PARTITIONS_PER_FETCH = 1000;
const BROKERS_AT_ONCE = 4;

type Fetched = ValueOf<typeof fetchApi.response>['topics'][number]['partitions'][number];

/** Where a reading's next fetch begins, which runs ahead of what has been counted. */
interface Cursor {
  reading: Reading;
  offset: bigint;
  /** The size of a batch that came cut off. */
  neededBytes: number;
  /** Why it waits for the next attempt. */
  trouble?: string;
  isOutOfRange?: boolean;
}

/** Fetches from each partition's leader with no group and no session, and follows leaders that move. */
export async function fetchReadings(
  cluster: Cluster,
  readings: readonly Reading[],
  allowance: Allowance,
): Promise<void> {
  const limit = pLimit(BROKERS_AT_ONCE);
  let troubled: Cursor[] = [];
  await persist(async (isRetry) => {
    const open = isRetry ? troubled.map(({ reading }) => reading) : readings;
    if (isRetry || cluster.brokers.size === 0) await cluster.metadata([...new Set(open.map(({ plan }) => plan.topic))]);
    const cursors = open.map((reading): Cursor => ({ reading, offset: reading.position, neededBytes: 0 }));
    const fetches = cluster
      .byLeader(cursors, ({ reading }) => reading.plan)
      .map(([leader, led]) =>
        limit(() => cluster.onBroker(leader, (broker) => fetchFrom(broker, led, allowance))).catch((error: unknown) =>
          led.forEach((cursor) => (cursor.trouble = messageOf(error))),
        ),
      );
    await Promise.all(fetches);
    troubled = cursors.filter(({ reading, trouble }) => trouble !== undefined && !reading.done);
    return troubled.length === 0;
  });
  for (const { reading, trouble } of troubled)
    reading.stop(`It can't be read from offset ${reading.position}. ${trouble}`);
}

async function fetchFrom(broker: BrokerConnection, cursors: Cursor[], allowance: Allowance) {
  const isOpen = ({ reading, offset, trouble }: Cursor) =>
    trouble === undefined && !reading.done && offset < reading.plan.goal;
  let counting = Promise.resolve();
  try {
    for (let open = cursors.filter(isOpen); open.length > 0; open = open.filter(isOpen)) {
      const wanted = chooseFetch(open);
      const taken = await allowance.take(Math.min(FETCH_BYTES, sum([...wanted.values()])));
      if (taken === 0) break;
      const fetched = await fetchOnce(broker, wanted, taken);
      allowance.settle(taken, sum(fetched.map(([, { records }]) => records.length)));

      const arrived = fetched.map(([cursor, answer]) => ({ cursor, answer, batches: moveOn(cursor, answer) }));
      // An empty answer is not the end of the log: a leader that was just elected gives one too.
      if (arrived.every(({ cursor, batches }) => batches.length === 0 && cursor.trouble === undefined)) {
        for (const cursor of wanted.keys()) cursor.trouble = 'The broker sends no records.';
      }
      await counting;
      counting = (async () => {
        // The next fetch goes out first, so that the broker works while we count.
        await nextTurn();
        for (const { cursor, answer, batches } of arrived) {
          await countBatches(cursor.reading, answer.records, batches, answer.aborted);
        }
        if (arrived[0]) giveBackFrame(arrived[0].answer.records);
      })();
      // It is awaited in the next round; until then a failure must not count as unhandled.
      counting.catch(() => undefined);
    }
  } finally {
    await counting;
  }
  await skipExpired(
    broker,
    cursors.filter((cursor) => cursor.isOutOfRange).map(({ reading }) => reading),
  );
}

/** The first cursors that fill one fetch, with the bytes to ask for each. A fetch names a partition only once. */
function chooseFetch(open: readonly Cursor[]): Map<Cursor, number> {
  const wanted = new Map<Cursor, number>();
  const partitions = new Set<string>();
  let total = 0;
  for (const cursor of open) {
    const { topic, partition, settled } = cursor.reading.plan;
    const name = `${partition} ${topic}`;
    if (partitions.has(name) || settled !== open[0]?.reading.plan.settled) continue;
    const bytes = Math.min(FETCH_BYTES, Math.max(cursor.neededBytes, cursor.reading.bytesWantedFrom(cursor.offset)));
    partitions.add(name);
    wanted.set(cursor, bytes);
    total += bytes;
    if (total >= FETCH_BYTES * 4 || wanted.size === PARTITIONS_PER_FETCH) break;
  }
  return wanted;
}

async function fetchOnce(broker: BrokerConnection, wanted: Map<Cursor, number>, maxBytes: number) {
  const topics = [...groupBy([...wanted], ([{ reading }]) => reading.plan.topic)];
  const [first] = wanted.keys();
  const response = await broker.ask(fetchApi, {
    replica: NOT_A_REPLICA,
    maxWaitMs: 500,
    minBytes: 1,
    maxBytes,
    // Only this level is told which transactions were aborted, and it stops at the first that is still open.
    isolation: first?.reading.plan.settled ? ISOLATION.committed : ISOLATION.uncommitted,
    sessionId: 0,
    sessionEpoch: -1,
    topics: topics.map(([name, cursors]) => ({
      name,
      partitions: cursors.map(([{ reading, offset }, maxBytes]) => {
        return { number: reading.plan.partition, leaderEpoch: -1, offset, logStart: -1n, maxBytes };
      }),
    })),
    forgotten: [],
    rack: '',
  });
  if (response.error !== 0) throw new Error(describeError(response.error));

  const cursors = new Map(
    [...wanted.keys()].map((each) => [`${each.reading.plan.partition} ${each.reading.plan.topic}`, each]),
  );
  return response.topics.flatMap(({ name, partitions }) =>
    partitions.flatMap((answer): [Cursor, Fetched][] => {
      const cursor = cursors.get(`${answer.number} ${name}`);
      return cursor ? [[cursor, answer]] : [];
    }),
  );
}

/** Moves a cursor past the whole batches of an answer, and returns them. */
function moveOn(cursor: Cursor, { error, records }: Fetched) {
  if (error === ERROR.topicForbidden) cursor.reading.stop('We may not read it. Grant Read on the topic.', true);
  if (error !== 0) {
    cursor.trouble = `The fetch failed: ${describeError(error)}.`;
    cursor.isOutOfRange = error === ERROR.offsetOutOfRange;
    return [];
  }
  const view = viewOf(records);
  const batches = splitBatches(view);
  const last = batches.at(-1);
  if (!last || last.to <= cursor.offset) {
    // Only the first partition of a fetch gets a batch that is larger than it asked for.
    cursor.neededBytes = Math.max(cursor.neededBytes, sizeOfBatch(view, 0) ?? 0);
    return [];
  }
  cursor.offset = last.to;
  return batches;
}

/** Retention may overtake a reading. What it removed holds no records. */
async function skipExpired(broker: BrokerConnection, readings: readonly Reading[]): Promise<void> {
  if (readings.length === 0) return;
  const startOf = await listOffsets(
    broker,
    readings.map(({ plan }) => plan),
    'start',
  );
  for (const reading of readings) {
    const start = startOf(reading.plan);
    if (typeof start === 'bigint') reading.advance(start);
  }
}

function sum(numbers: readonly number[]): number {
  return numbers.reduce((total, number) => total + number, 0);
}
