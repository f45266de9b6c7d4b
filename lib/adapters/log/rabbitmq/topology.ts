import { groupBy } from '@/lib/domain/group-by';
import type { Configured, ListedBinding, Listings, Settings } from './listings';
import type { SubjectRoute } from './rabbitmq-config';
import { ANY_KEY, isOneKey, type Keys, overlap } from './routing-keys';

/** A queue, and the routing keys with which messages can come to it. */
type Arrival = [queue: string, keys: Keys];

interface Exchange extends Configured {
  bindings: ListedBinding[];
  byKey: Map<string, ListedBinding[]>;
  withWildcards: ListedBinding[];
}

export interface Reach {
  /** The queues to which bindings lead. */
  bound: Set<string>;
  /** Those and every queue that dead letters bring the messages to, each with the queues that get its own. */
  deadLetters: Map<string, Set<string>>;
}

/** Where messages can go in one virtual host. Where that can't be told, they may go anywhere that a binding leads. */
export class Topology {
  private readonly exchanges: Map<string, Exchange>;
  private readonly queues: Map<string, Configured>;
  private readonly policies: Map<string, Settings>;
  private readonly routed = new Map<string, Arrival[]>();

  constructor({
    exchanges,
    bindings,
    policies,
    queues,
  }: Pick<Listings, 'exchanges' | 'bindings' | 'policies' | 'queues'>) {
    const bySource = groupBy(bindings, ({ source }) => source);
    // One that only its bindings show is of no known type.
    const unlisted = Array.from(bySource.keys(), (name) => ({ name, type: '' }));
    this.exchanges = new Map(
      [...unlisted, ...exchanges].map((exchange) => [exchange.name, indexed(exchange, bySource.get(exchange.name))]),
    );
    this.queues = new Map(queues.map((queue) => [queue.name, queue]));
    this.policies = new Map(policies.map(({ name, definition }) => [name, definition]));
  }

  exchangeNames(): string[] {
    return [...this.exchanges.keys()];
  }

  policyOf({ policy }: Configured): Settings {
    return this.policies.get(policy ?? '') ?? {};
  }

  /** An argument beats a policy. */
  deadLetterSetting(queue: string, part: 'exchange' | 'routing-key'): string | undefined {
    const listed = this.queues.get(queue);
    if (!listed || listed.type === 'stream') return undefined;
    return textOf(listed.arguments?.[`x-dead-letter-${part}`] ?? this.policyOf(listed)[`dead-letter-${part}`]);
  }

  reachOf({ exchange, routingKey }: SubjectRoute): Reach {
    const published = routingKey.flatMap((keys) => this.route(exchange, keys));
    const deadLetters = new Map<string, Set<string>>();
    const arrivals = new Map(published.map((arrival) => [JSON.stringify(arrival), arrival]));
    for (const [queue, keys] of arrivals.values()) {
      const targets = deadLetters.get(queue) ?? new Set<string>();
      deadLetters.set(queue, targets);
      const next = this.deadLetterSetting(queue, 'exchange');
      if (next === undefined) continue;
      for (const arrival of this.route(next, this.deadLetterSetting(queue, 'routing-key') ?? keys)) {
        targets.add(arrival[0]);
        arrivals.set(JSON.stringify(arrival), arrival);
      }
    }
    return { bound: new Set(published.map(([queue]) => queue)), deadLetters };
  }

  private route(from: string, published: Keys): Arrival[] {
    const start = JSON.stringify([from, published]);
    const known = this.routed.get(start);
    if (known) return known;

    const arrivals: Arrival[] = [];
    const visits = new Map([[start, { name: from, keys: published }]]);
    const visit = (name: string, keys: Keys) => visits.set(JSON.stringify([name, keys]), { name, keys });
    for (const { name, keys } of visits.values()) {
      const exchange = this.exchanges.get(name);
      if (!exchange) continue;
      const { matches, takesAll } = match(exchange, keys);
      for (const [{ destination, destination_type: type }, passing] of matches) {
        if (type === 'queue') arrivals.push([destination, passing]);
        else visit(destination, passing);
      }
      const alternate = textOf(
        exchange.arguments?.['alternate-exchange'] ?? this.policyOf(exchange)['alternate-exchange'],
      );
      if (alternate !== undefined && !takesAll) visit(alternate, keys);
    }
    this.routed.set(start, arrivals);
    return arrivals;
  }
}

function indexed(exchange: Configured, bindings: ListedBinding[] = []): Exchange {
  const withWildcards = bindings.filter(({ routing_key: key }) => !isOneKey(key));
  return { ...exchange, bindings, withWildcards, byKey: groupBy(bindings, ({ routing_key: key }) => key) };
}

/** The bindings that may take these keys, each with the keys that pass it, and whether every key is surely taken. */
function match(exchange: Exchange, keys: Keys): { matches: [ListedBinding, Keys][]; takesAll: boolean } {
  const { type, bindings, byKey, withWildcards } = exchange;
  if (type !== 'direct' && type !== 'topic') {
    return { matches: bindings.map((binding) => [binding, keys]), takesAll: type === 'fanout' && bindings.length > 0 };
  }
  const isOne = isOneKey(keys);
  const candidates = isOne ? [...(byKey.get(keys) ?? []), ...(type === 'topic' ? withWildcards : [])] : bindings;
  const matches = candidates
    .filter(({ routing_key: key }) => overlap(key, keys))
    .map((binding): [ListedBinding, Keys] => {
      const isNarrower = keys === ANY_KEY || isOneKey(binding.routing_key);
      return [binding, isNarrower ? binding.routing_key : keys];
    });
  return {
    matches,
    takesAll: isOne ? matches.length > 0 : type === 'topic' && (byKey.has(ANY_KEY) || byKey.has(keys)),
  };
}

function textOf(value: unknown): string | undefined {
  return typeof value === 'string' ? value : undefined;
}
