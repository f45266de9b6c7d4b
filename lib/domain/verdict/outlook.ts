import { greatest } from '@/lib/domain/census/coverage';
import type { Reader } from '@/lib/domain/inventory/readership';
import { positionIn } from '@/lib/domain/topics/position';
import { backlogsOf, flowsOf } from './backlogs';
import type { Ending, Evidence, PartitionEvidence, QueueEvidence, TopicEvidence } from './evidence';
import type { Written } from './history';
import type { Scene } from './scene';
import { type Flow, isCertain, type Route } from './traffic';
import type { LogPosition } from './verdict';

/** Data of one schema that a reader will meet, or may. */
export interface Encounter {
  written: Written;
  certain: boolean;
  /** The certain ones first. */
  routes: [Route, ...Route[]];
}

/** Something ahead of a reader that we can't see into. */
export type BlindSpot =
  | { kind: 'unread'; topic: string; positions: LogPosition[] }
  | { kind: 'unresolved'; topic: string; schemaRefs: string[]; positions: LogPosition[]; until: Ending[] }
  | { kind: 'unavailable'; topic: string; partition?: number; problem: string }
  | { kind: 'no-topic'; topic: string | undefined };

export interface Outlook {
  encounters: Encounter[];
  blindSpots: BlindSpot[];
  /** Its dead letters, where nothing sends them back. */
  parked: QueueEvidence[];
}

/** Which versions will this reader meet? */
export function outlookOf(reader: Reader, { evidence, history, traffic, writtenOn }: Scene): Outlook {
  const byVersion = new Map(history.versions.map((written) => [written.version, written]));
  const flows: Flow[] = [];
  const blindSpots: BlindSpot[] = [];
  const parked: QueueEvidence[] = [];

  const topics = topicsOf(reader, evidence);
  const hasLog = evidence.sources.some(({ kind }) => kind === 'log');
  if (
    topics.length === 0 &&
    (reader.topic !== undefined || reader.group !== undefined || (reader.replays && !hasLog))
  ) {
    blindSpots.push({ kind: 'no-topic', topic: reader.topic });
  }

  for (const topic of topics) {
    const { name } = topic;
    const unread: BlindSpot = { kind: 'unread', topic: name, positions: [] };
    const unresolved: BlindSpot = { kind: 'unresolved', topic: name, schemaRefs: [], positions: [], until: [] };
    if (topic.problem !== undefined) blindSpots.push({ kind: 'unavailable', topic: name, problem: topic.problem });

    for (const each of topic.partitions) {
      const { number: partition, problem } = each;
      const from = firstOffsetOf(reader, topic, each);
      const reach = (offset: bigint) => greatest(offset, from);
      const positionOf = (offset: bigint) => ({ topic: name, partition, offset: String(reach(offset)) });

      if (problem !== undefined) blindSpots.push({ kind: 'unavailable', topic: name, partition, problem });
      if ((each.lastUnlabelled ?? -1n) >= from) {
        const problem = `records up to offset ${each.lastUnlabelled} have no schema id, in their prefix or a configured header`;
        blindSpots.push({ kind: 'unavailable', topic: name, partition, problem });
      }
      const gap = each.unread.find(({ to }) => to > from);
      if (gap) unread.positions.push(positionOf(gap.from));

      for (const { version, schemaRef, firstOffset, lastOffset, offsets, goneAt } of each.spans) {
        if (lastOffset < from) continue;
        const next = offsets?.find((offset) => offset >= from) ?? firstOffset;
        const written = version === undefined ? undefined : byVersion.get(version);
        if (written) {
          const kind = reader.replays ? 'replay' : 'ahead';
          flows.push({ written, route: { kind, topic: name, partition, offset: reach(next), until: goneAt } });
        } else {
          unresolved.schemaRefs.push(schemaRef);
          unresolved.positions.push(positionOf(next));
          unresolved.until.push(goneAt);
        }
      }
    }
    blindSpots.push(...[unread, unresolved].filter(({ positions }) => positions.length > 0));

    const backlogs = backlogsOf(reader.group, topic);
    flows.push(...flowsOf(backlogs.ahead, history));
    parked.push(...backlogs.parked);

    // Another topic of the subject may hold its newest record, and this one still be written with an older version.
    flows.push(...writtenOn(topic));
  }

  for (const written of history.versions) {
    if (written.version >= (reader.replaysFrom ?? Infinity)) flows.push({ written, route: { kind: 'archive' } });
  }
  return { encounters: encountersOf([...flows, ...traffic]), blindSpots, parked };
}

/** What a replay of every topic of the subject would meet. */
export function retainedIn(scene: Scene): Outlook {
  const replay: Reader = {
    service: '',
    knownBy: 'claim',
    since: scene.evidence.now,
    schema: { kind: 'none' },
    replays: true,
  };
  const { encounters, blindSpots } = outlookOf(replay, scene);
  const flows = encounters.flatMap(({ written, routes }) => routes.map((route) => ({ written, route })));
  return { encounters: encountersOf(flows.filter(({ route }) => route.kind === 'replay')), blindSpots, parked: [] };
}

function topicsOf({ topic, group, replays }: Reader, { topics }: Evidence): readonly TopicEvidence[] {
  const named = topics.filter(({ name }) => name === topic || topic === undefined);
  // Two logs may hold topics of one name, and the group's offsets tell which of them it reads.
  const joined = named.filter(({ groups }) => group !== undefined && groups.has(group));
  if (joined.length > 0) return joined;
  return topic !== undefined || replays ? named : [];
}

function firstOffsetOf({ group, replays }: Reader, topic: TopicEvidence, partition: PartitionEvidence): bigint {
  const { number, startOffset, endOffset } = partition;
  const committed = replays || group === undefined ? undefined : topic.groups.get(group)?.get(number);
  return positionIn({ from: startOffset, to: endOffset }, committed).offset;
}

function encountersOf(flows: readonly Flow[]): Encounter[] {
  const encounters = new Map<Written, Encounter>();
  for (const { written, route } of flows.toSorted((a, b) => Number(isCertain(b.route)) - Number(isCertain(a.route)))) {
    const known = encounters.get(written);
    if (known) known.routes.push(route);
    else encounters.set(written, { written, certain: isCertain(route), routes: [route] });
  }
  return [...encounters.values()].sort((a, b) => (a.written.version ?? Infinity) - (b.written.version ?? Infinity));
}
