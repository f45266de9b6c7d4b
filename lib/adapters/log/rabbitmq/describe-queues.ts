import { didYouMean } from '@/lib/domain/did-you-mean';
import { groupBy } from '@/lib/domain/group-by';
import { exchangeName } from '@/lib/domain/queues/words';
import type { GroupSurvey, QueueSurvey, TopicSurvey } from '../log';
import type { ListedQueue, Listings } from './listings';
import type { RabbitConfig } from './rabbitmq-config';
import { OWN_NAME } from './stream-connection';
import { Topology } from './topology';

/** In any other state a queue's count is missing, or is a 0 that means nothing. */
const COUNTING_STATES = ['running', 'idle', 'flow', 'live'];

export interface DescribedHost {
  topology: Topology;
  /** One for each exchange that a subject is tied to. */
  exchanges: TopicSurvey[];
  /** The queues that get a subject's messages. Streams are not among them. */
  groups: GroupSurvey[];
  queues: QueueSurvey[];
  /** Every queue and stream that a subject's messages can come to. */
  subjectsOf: Map<string, Set<string>>;
  membersOf: (queue: string) => Pick<GroupSurvey, 'state' | 'clientIds' | 'members'>;
}

/** Puts a virtual host's listings in a log's terms: an exchange is a topic that retains nothing, and a queue a group. */
export function describeQueues(listings: Listings, config: RabbitConfig): DescribedHost {
  const topology = new Topology(listings);
  const membersOf = indexMembers(listings);
  const listed = withUnlisted(listings);
  const streams = new Set(listed.filter(({ type }) => type === 'stream').map(({ name }) => name));
  const nameOf = (exchange: string) => (streams.has(exchange) ? `${exchange} (exchange)` : exchangeName(exchange));

  const ties = Object.entries(config.subjects).flatMap(([subject, routes]) =>
    routes.map((route) => ({ subject, ...route })),
  );
  const groups = new Map<string, GroupSurvey>();
  const subjectsOf = new Map<string, Set<string>>();
  const [targetsOf, feedersOf] = [new Map<string, Set<string>>(), new Map<string, Set<string>>()];
  for (const tie of ties) {
    const { bound, deadLetters } = topology.reachOf(tie);
    const topic = nameOf(tie.exchange);
    for (const [name, targets] of deadLetters) {
      add(subjectsOf, name, tie.subject);
      if (streams.has(name)) continue;
      const group: GroupSurvey = groups.get(name) ?? { name, ...membersOf(name), offsets: new Map(), dormant: true };
      const subjects = (group.subjects ??= new Map<string, string[]>());
      subjects.set(topic, [...new Set(subjects.get(topic)).add(tie.subject)]);
      group.offsets.set(topic, {});
      group.dormant &&= !bound.has(name);
      groups.set(name, group);
      for (const target of targets) {
        add(targetsOf, name, target);
        if (!streams.has(target)) add(feedersOf, target, name);
      }
    }
  }
  // Whatever consumes from a dead-letter queue, as a shovel does, may be sending its messages back.
  for (const [name, targets] of targetsOf) {
    for (const target of targets) {
      const group = groups.get(target);
      if (group?.dormant && group.state === 'active') add(feedersOf, name, target);
    }
  }

  const known = topology.exchangeNames();
  const exchanges = [...groupBy(ties, ({ exchange }) => exchange)].map(([exchange, tied]): TopicSurvey => ({
    name: nameOf(exchange),
    config: {},
    compacts: false,
    partitions: [],
    onlyRoutes: true,
    carries: [...new Set(tied.map(({ subject }) => subject))],
    problem: known.includes(exchange)
      ? undefined
      : `The virtual host "${config.vhost}" has no exchange "${exchange}".${didYouMean(exchange, known)}`,
  }));
  const queues = listed
    .filter(({ name }) => !streams.has(name))
    .map(({ name, type, state = '', messages = null }): QueueSurvey => ({
      name,
      type,
      depth: COUNTING_STATES.includes(state) ? messages : null,
      countAge: type === 'classic' ? 0 : Math.round(config.countLagSeconds * 1000),
      deadLetterExchange: topology.deadLetterSetting(name, 'exchange') ?? null,
      deadLetterQueues: [...(targetsOf.get(name) ?? [])].sort(),
      feeders: [...(feedersOf.get(name) ?? [])].sort(),
    }));
  return { topology, exchanges, groups: [...groups.values()], queues, subjectsOf, membersOf };
}

/** A listing leaves out the queues of a node that is down. Their bindings still show them. */
function withUnlisted({ queues, bindings }: Listings): ListedQueue[] {
  const bound = bindings
    .filter(({ destination_type: type }) => type === 'queue')
    .map(({ destination: name }) => ({ name, type: 'unlisted' }));
  return [...new Map([...bound, ...queues].map((queue) => [queue.name, queue])).values()];
}

function indexMembers({ consumers, connections }: Listings): DescribedHost['membersOf'] {
  const names = new Map(connections.map(({ name, client_properties: own }) => [name, own?.connection_name]));
  const byQueue = groupBy(
    consumers.filter(({ consumer_tag: tag }) => tag !== OWN_NAME),
    ({ queue }) => queue.name,
  );
  return (queue) => {
    const members = byQueue.get(queue) ?? [];
    const ids = members
      .map((each) => names.get(each.channel_details?.connection_name ?? each.connection_details?.name ?? ''))
      .filter((id) => typeof id === 'string');
    return { state: members.length > 0 ? 'active' : 'empty', clientIds: [...new Set(ids)], members: members.length };
  };
}

function add(sets: Map<string, Set<string>>, key: string, value: string): void {
  sets.set(key, (sets.get(key) ?? new Set<string>()).add(value));
}
