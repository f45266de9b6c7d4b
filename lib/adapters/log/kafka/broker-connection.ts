import type { Socket } from 'node:net';
import kafkajs, { type ApiVersions, type KafkaConfig as ClientConfig, type Logger } from 'kafkajs';
import { Failure } from '@/lib/domain/failure';
import type { Api } from './api';
import { framedSocket } from './framed-socket';
import { decode, encode } from './wire';

export interface Address {
  host: string;
  port: number;
}

export interface BrokerConnection {
  supports(api: Pick<Api<never, never>, 'key' | 'versions'>): boolean;
  ask<Request, Response extends { throttleMs: number }>(
    api: Api<Request, Response>,
    request: NoInfer<Request>,
  ): Promise<Response>;
  isOpen(): boolean;
  close(): void;
}

/** The private parts of kafkajs that we use, which is why its version is pinned. */
interface Internals {
  rootLogger: Logger;
  connectionPoolBuilder: { build(address: Address): Promise<ConnectionPool> };
  brokerPool: {
    createBroker(options: { connectionPool: ConnectionPool; logger: Logger }): {
      versions: Partial<ApiVersions>;
      connect(): Promise<void>;
    };
  };
}

interface ConnectionPool {
  pool: { chunks: Buffer[] }[];
  send<Response>(exchange: {
    request: { apiKey: number; apiVersion: number; apiName: string; encode(): { buf: Buffer; buffer: Buffer } };
    response: { decode(bytes: Buffer): Response; parse(response: Response): Response };
  }): Promise<Response>;
}

/**
 * Connects to one broker. kafkajs does TLS, SASL, timeouts and quotas. The requests are ours: its own have no topic
 * ids or KIP-848 groups, ask for one group at a time, and fail whole for one forbidden item.
 */
export async function connectBroker(
  address: Address,
  security: Pick<ClientConfig, 'ssl' | 'sasl'>,
): Promise<BrokerConnection> {
  const sockets: Socket[] = [];
  const close = () => sockets.forEach((socket) => socket.destroy(new Error('the connection was closed')));

  const internals = internalsOf({
    ...security,
    brokers: [],
    clientId: 'readership',
    logLevel: kafkajs.logLevel.NOTHING,
    connectionTimeout: 5000,
    requestTimeout: 30_000,
    reauthenticationThreshold: 1000,
    socketFactory(options) {
      const socket = framedSocket(options);
      sockets.push(socket);
      // kafkajs keeps the empty remainder of the last answer, and would copy the next one to join them.
      return socket.on('data', () => connectionPool.pool.forEach((connection) => (connection.chunks = [])));
    },
  });
  const connectionPool = await internals.connectionPoolBuilder.build(address);
  const broker = internals.brokerPool.createBroker({ connectionPool, logger: internals.rootLogger });
  const closeAndThrow = (error: unknown): never => {
    close();
    throw error;
  };
  await broker.connect().catch(closeAndThrow);

  function versionOf({ key, versions: [oldest, newest] }: Pick<Api<never, never>, 'key' | 'versions'>) {
    const { minVersion = 0, maxVersion = -1 } = broker.versions[key] ?? {};
    const version = Math.min(newest, maxVersion);
    return version >= Math.max(oldest, minVersion) ? version : undefined;
  }

  return {
    close,
    isOpen: () => sockets.every((socket) => socket.writable),
    supports: (api) => versionOf(api) !== undefined,
    async ask(api, request) {
      const version = versionOf(api);
      if (version === undefined) {
        const needed = `version ${api.versions[0]} of the ${api.name} request, as Kafka has since 2.3`;
        throw new Failure('unreachable', `The broker at ${address.host}:${address.port} lacks ${needed}.`);
      }
      const layout = { version, flexible: version >= (api.flexibleFrom ?? Infinity) };
      const body = encode(api.request, layout, request);
      return connectionPool
        .send({
          request: {
            apiKey: api.key,
            apiVersion: version,
            apiName: api.name,
            encode: () => ({ buf: body, buffer: body }),
          },
          response: {
            decode(bytes) {
              const response = decode(api.response, layout, bytes);
              return { ...response, clientSideThrottleTime: response.throttleMs };
            },
            parse: (response) => response,
          },
        })
        .catch(closeAndThrow);
    },
  };
}

function internalsOf(config: ClientConfig): Internals {
  const client = new kafkajs.Kafka(config);
  const key = Object.getOwnPropertySymbols(client).find(({ description }) => description?.endsWith(':createCluster'));
  const createCluster = Reflect.get(client, key ?? '') as (options: { allowAutoTopicCreation: false }) => Internals;
  return createCluster({ allowAutoTopicCreation: false });
}
