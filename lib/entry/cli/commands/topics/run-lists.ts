import type { ApiInput } from '@/lib/client/api';
import { formatCount, formatNumber } from '@/lib/client/format';
import { FRAMING_WORDS } from '@/lib/domain/topics/record-kind';
import { DEAD_LETTER_WORDS, percentRead } from '@/lib/domain/topics/words';
import { allRows } from '@/lib/entry/cli/all-rows';
import { connect, type RemoteOptions } from '@/lib/entry/cli/connect';
import { paint, print, table } from '@/lib/entry/cli/output';
import { runQueues } from './run-queues';

export interface TopicOptions extends RemoteOptions {
  source?: string;
}

export type TopicsOptions = RemoteOptions & Pick<ApiInput<'GET /api/environments/{env}/topics'>, 'search' | 'only'>;

export async function runTopics(options: TopicsOptions): Promise<void> {
  const { call, env } = await connect(options);
  const { search, only } = options;
  const topics = await allRows((page) => call('GET /api/environments/{env}/topics', { env, search, only, ...page }));
  const rows = topics.map(({ name, partitions, records, groups, poison, retention, ...topic }) =>
    topic.routes
      ? [
          name,
          '',
          '',
          formatNumber(groups),
          '',
          topic.problem === null ? '' : "can't be read",
          '',
          `nothing; routes ${topic.routes.join(', ')}`,
        ]
      : [
          name,
          ...[partitions, records, groups, poison].map(formatNumber),
          topic.problem === null ? `${percentRead(topic)}%` : "can't be read",
          retention,
          topic.versions.map(({ subject, version }) => `${subject} v${version}`).join(', ') ||
            FRAMING_WORDS[topic.framing],
        ],
  );
  const heading = ['TOPIC', 'PARTITIONS', 'RECORDS', 'GROUPS', 'POISON', 'READ', 'RETENTION', 'RETAINS'];
  print(options, { topics }, () => (rows.length === 0 ? 'No topic was found.' : table([heading, ...rows])));
}

export async function runPoison(topic: string, options: TopicOptions): Promise<void> {
  const { call, env } = await connect(options);
  const load = (page: object) =>
    call('GET /api/environments/{env}/topics/{topic}/poison', { env, topic, source: options.source, ...page });
  const { groups, framing, complete } = await load({ pageSize: 1 });
  const records = await allRows(load);
  print(options, { complete, framing, records, groups }, () => {
    const partly = complete
      ? []
      : [paint('yellow', 'Not all of the topic has been read, and the rest may hold poison.')];
    if (framing === 'none') return `${topic} never used a registry, so none of its records counts as poison.`;
    if (records.length === 0) return [`No poison was found in ${topic}.`, ...partly].join('\n');
    const rows = records.map(({ partition, firstOffset, lastOffset, count, side, cause, aborted }) => [
      String(partition),
      firstOffset === lastOffset ? firstOffset : `${formatNumber(count)} within ${firstOffset}–${lastOffset}`,
      side,
      aborted ? `${cause} (aborted)` : cause,
    ]);
    const meetings = groups.map(({ name, stuck, partition, offset }) => {
      const where = `partition ${partition}, offset ${offset}`;
      return stuck ? paint('red', `${name} seems stuck on ${where}.`) : `${name} will meet ${where}.`;
    });
    const lines = [...(meetings.length > 0 ? meetings : ['No group will meet it, unless one replays.']), ...partly];
    return [table([['PARTITION', 'OFFSET', 'SIDE', 'CAUSE'], ...rows]), '', ...lines].join('\n');
  });
}

export async function runDeadLetters(topic: string, options: TopicOptions): Promise<void> {
  const { call, env } = await connect(options);
  if ((await call('GET /api/environments/{env}/topics/{topic}', { env, topic })).onlyRoutes)
    return runQueues(topic, options);
  const readers = await allRows((page) =>
    call('GET /api/environments/{env}/topics/{topic}/dead-letters', { env, topic, ...page }),
  );
  const rows = readers.map(({ service, group, deadLetter, state, depth, watch }) => [
    service,
    group ?? '',
    deadLetter ?? '',
    depth === null ? DEAD_LETTER_WORDS[state] : formatCount(depth, 'record'),
    watch && depth !== null ? `+${formatNumber(watch.growth)}` : '',
  ]);
  print(options, { readers }, () =>
    rows.length === 0
      ? `No deployed service is known to read ${topic}.`
      : table([['SERVICE', 'GROUP', 'DEAD-LETTER TOPIC', 'DEPTH', 'LAST DAY'], ...rows]),
  );
}
