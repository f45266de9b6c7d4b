import type { ApiOutput } from '@/lib/client/api';
import { formatCount, formatInstant, formatNumber, formatRelative } from '@/lib/client/format';
import { describeMembers, NEVER_WORDS, percentRead, shortLabels } from '@/lib/domain/topics/words';
import { allRows } from '@/lib/entry/cli/all-rows';
import { connect } from '@/lib/entry/cli/connect';
import { paint, print, table } from '@/lib/entry/cli/output';
import { drawMap } from './draw-map';
import type { TopicOptions } from './run-lists';
import { runQueues } from './run-queues';

export interface RetainedOptions extends TopicOptions {
  keys?: boolean;
  by: 'offset' | 'time';
  group?: string;
}

type Topic = ApiOutput<'GET /api/environments/{env}/topics/{topic}'>;
type Group = ApiOutput<'GET /api/environments/{env}/topics/{topic}/groups'>['rows'][number];
type Span = ApiOutput<'GET /api/environments/{env}/topics/{topic}/retained'>['spans'][number];

export async function runRetained(name: string, options: RetainedOptions): Promise<void> {
  const { call, env } = await connect(options);
  const { keys, source, by, group } = options;
  const input = { env, topic: name, keys, source };
  const retained = await call('GET /api/environments/{env}/topics/{topic}/retained', input);
  if (options.json) return print(options, retained, () => '');

  const topic = await call('GET /api/environments/{env}/topics/{topic}', input);
  if (topic.onlyRoutes) return runQueues(name, options);
  const groups = await allRows((page) =>
    call('GET /api/environments/{env}/topics/{topic}/groups', { ...input, ...page }),
  );
  const blocks = [describeTopic(topic), listKinds(topic)];
  for (let page = 1, drawn = 0; drawn < topic.partitions; page++) {
    const map = await call('GET /api/environments/{env}/topics/{topic}/map', { ...input, by, group, page });
    if (map.rows.length === 0) break;
    blocks.push(drawMap(map));
    drawn += map.rows.length;
  }
  blocks.push(listSpans(retained.spans), listGroups(groups, topic));
  print(options, retained, () => blocks.filter(Boolean).join('\n\n'));
}

function describeTopic(topic: Topic): string {
  const { name, partitions, records, aborted, retention, problem, unread, framing, evidenceAt, stale } = topic;
  const facts = [
    formatCount(partitions, 'partition'),
    formatCount(records, 'record'),
    ...(aborted > 0 ? [`${formatNumber(aborted)} aborted`] : []),
    `retention: ${retention}`,
  ];
  const warnings = [
    problem !== null && `It can't be read in full. ${problem}`,
    unread !== '0' && `Only ${percentRead(topic)}% has been read. The rest may hold any version.`,
    stale && evidenceAt !== null && `This is stale: its log was last read ${formatRelative(evidenceAt, Date.now())}.`,
  ];
  return [
    `${paint('bold', name)}${partitions === 0 ? '' : `: ${facts.join(', ')}`}`,
    ...warnings.flatMap((warning) => (warning ? paint('yellow', warning) : [])),
    ...(framing === 'none' ? ['These records never used a registry.'] : []),
  ].join('\n');
}

function listKinds({ kinds }: Topic): string {
  const rows = kinds.map(({ label, type, count, exact, aborted, end }) => [
    type === 'poison' ? `Poison: ${label}` : label,
    `${exact ? '' : 'at most '}${formatNumber(count)}`,
    formatNumber(aborted),
    end.kind === 'at'
      ? formatInstant(end.earliest)
      : end.kind === 'never'
        ? `never: ${NEVER_WORDS[end.why]}`
        : 'not known',
  ]);
  return rows.length === 0 ? '' : table([['RETAINED', 'RECORDS', 'ABORTED', 'LAST ONE CAN BE GONE'], ...rows]);
}

function listSpans(spans: readonly Span[]): string {
  const rows = spans.map(({ partition, schemaId, subject, version, firstOffset, lastOffset, count, exact }) => [
    String(partition),
    subject === null ? 'none known' : `${subject} v${version}`,
    String(schemaId ?? ''),
    firstOffset,
    lastOffset,
    `${exact ? '' : 'at most '}${formatNumber(count)}`,
  ]);
  return rows.length === 0 ? '' : table([['PARTITION', 'VERSION', 'ID', 'FIRST', 'LAST', 'RECORDS'], ...rows]);
}

function listGroups(groups: readonly Group[], { kinds }: Topic): string {
  const labelOf = shortLabels(kinds);
  const rows = groups.map(({ name, standing, services, state, members, lag, ahead, unreadAhead, poison, resets }) => [
    name,
    services.map(({ service }) => service).join(', ') || standing,
    describeMembers({ state, members }),
    `${formatNumber(lag)}${resets.some(({ why }) => why === 'expired') ? ' (earlier records expired)' : ''}`,
    [
      ...ahead.map(labelOf),
      ...(unreadAhead ? ['unread offsets'] : []),
      ...(poison ? [poison.stuck ? 'seems stuck on poison' : 'poison'] : []),
    ].join(', '),
  ]);
  return rows.length === 0 ? '' : table([['GROUP', 'OWNER', 'STATE', 'LAG', 'AHEAD OF IT'], ...rows]);
}
