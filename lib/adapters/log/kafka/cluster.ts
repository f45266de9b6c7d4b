import { setTimeout as sleep } from 'node:timers/promises';
import { Failure, messageOf } from '@/lib/domain/failure';
import { groupBy } from '@/lib/domain/group-by';
import type { KafkaConfig } from '../log-config';
import { type Address, type BrokerConnection, connectBroker } from './broker-connection';
import { securityOf } from './security';
import { metadataApi } from './topic-apis';
import type { ValueOf } from './wire';

export type Metadata = ValueOf<typeof metadataApi.response>;

export interface PartitionName {
  topic: string;
  partition: number;
}

const RETRY_PAUSES_MS = [100, 300, 900];

/** The brokers of one cluster, connected on demand, and who leads each partition. */
export class Cluster {
  brokers = new Map<number, Address>();
  private readonly leaders = new Map<string, Map<number, number>>();
  private readonly connections = new Map<string, Promise<BrokerConnection>>();
  private readonly security;
  private seeds: Address[];

  constructor(private readonly config: KafkaConfig) {
    this.security = securityOf(config);
    this.seeds = (config.brokers ?? []).map((broker) => {
      const colon = broker.lastIndexOf(':');
      return { host: broker.slice(0, colon).replace(/^\[|\]$/g, ''), port: Number(broker.slice(colon + 1)) };
    });
  }

  /** Also learns the brokers, and these topics' leaders. No topic is ever created by asking for it. */
  async metadata(topics: readonly string[] | 'all'): Promise<Metadata> {
    const request = {
      topics: topics === 'all' ? topics : topics.map((name) => ({ id: '', name })),
      createsTopics: 0,
      withClusterRights: Number(topics === 'all'),
      withTopicRights: 0,
    };
    const metadata = await this.onAnyBroker((broker) => broker.ask(metadataApi, request));
    this.brokers = new Map(metadata.brokers.map(({ id, host, port }) => [id, { host, port }]));
    for (const { name, partitions } of metadata.topics) {
      this.leaders.set(name, new Map(partitions.map(({ number, leader }) => [number, leader])));
    }
    return metadata;
  }

  /** Runs `use` on the first broker that answers. */
  async onAnyBroker<Result>(use: (broker: BrokerConnection) => Promise<Result>): Promise<Result> {
    const problems = new Map<string, string>();
    for (const address of [...this.seeds, ...this.brokers.values()]) {
      if (problems.has(nameOf(address))) continue;
      try {
        const result = await use(await this.connect(address));
        this.seeds = [address, ...this.seeds.filter((seed) => seed !== address)];
        return result;
      } catch (error) {
        problems.set(nameOf(address), this.explain(address, error));
      }
    }
    throw new Failure('unreachable', `No broker can be used. ${[...problems.values()].join(' ')}`);
  }

  /** Runs `use` on one broker's connection. Whatever goes wrong names that broker. */
  async onBroker<Result>(id: number, use: (broker: BrokerConnection) => Promise<Result>): Promise<Result> {
    const address = this.brokers.get(id);
    if (!address) throw new Failure('unreachable', 'It has no leader.');
    try {
      return await use(await this.connect(address));
    } catch (cause) {
      throw new Failure('unreachable', this.explain(address, cause), { cause });
    }
  }

  /** Partitions by the id of their leader; -1 for those with none. */
  byLeader<Item>(items: readonly Item[], nameOf: (item: Item) => PartitionName): [number, Item[]][] {
    return [...groupBy(items, (item) => this.leaders.get(nameOf(item).topic)?.get(nameOf(item).partition) ?? -1)];
  }

  async close(): Promise<void> {
    const connections = await Promise.allSettled(this.connections.values());
    for (const connection of connections) if (connection.status === 'fulfilled') connection.value.close();
  }

  private async connect(address: Address): Promise<BrokerConnection> {
    const name = nameOf(address);
    const earlier = this.connections.get(name);
    const connection = await earlier?.catch(() => undefined);
    if (connection?.isOpen()) return connection;
    connection?.close();
    const current = this.connections.get(name);
    const next = current && current !== earlier ? current : connectBroker(address, this.security);
    this.connections.set(name, next);
    return next;
  }

  private explain(address: Address, error: unknown): string {
    const message = messageOf(error).replace(/^Connection error: |[.\s]+$/g, '');
    const isCutOff = /^Closed connection|ECONNRESET|before secure TLS/.test(message);
    const settings = this.config.sasl ? 'ssl setting' : 'ssl and sasl settings';
    return `${nameOf(address)}: ${message}${isCutOff ? `; if this lasts, check the ${settings}` : ''}.`;
  }
}

function nameOf({ host, port }: Address): string {
  return `${host}:${port}`;
}

/** Leaders and coordinators move within moments, so `attempt` runs a few times, until it says that all is done. */
export async function persist(attempt: (isRetry: boolean) => Promise<boolean>): Promise<void> {
  if (await attempt(false)) return;
  for (const pause of RETRY_PAUSES_MS) {
    await sleep(pause);
    if (await attempt(true)) return;
  }
}
