import { type Channel, type ChannelModel, connect, type ConsumeMessage } from 'amqplib';
import { messageOf } from '@/lib/domain/failure';
import type { Management } from './management';
import type { RabbitConfig } from './rabbitmq-config';

/** Names our connection and its consumers, which are no readers. */
export const OWN_NAME = 'readership-census';

const CONNECT_MS = 10_000;

export interface StreamMessage extends ConsumeMessage {
  offset: bigint;
}

interface Subscription {
  from: 'first' | 'last' | bigint;
  prefetch: number;
  /** It ends after this long without a message. */
  patienceMs: number;
  /** Returns whether to go on. Messages that are already on their way come even after it has said no. */
  onMessage(message: StreamMessage): boolean;
}

/** Reads streams over AMQP. It connects only when one is asked for. */
export class StreamConnection {
  private connection: Promise<ChannelModel> | undefined;

  constructor(
    private readonly config: RabbitConfig,
    private readonly api: Management,
  ) {}

  /**
   * Resolves to false where it ran out of patience. The server refuses `x-stream-offset` on any other type of queue,
   * so a stream that has just been replaced by one loses no message to us.
   */
  async consume(stream: string, subscription: Subscription): Promise<boolean> {
    const channel = await (await (this.connection ??= this.connect())).createChannel();
    try {
      return await follow(channel, stream, subscription);
    } finally {
      await channel.close().catch(() => undefined);
    }
  }

  async close(): Promise<void> {
    await this.connection?.then((connection) => connection.close()).catch(() => undefined);
  }

  private async connect(): Promise<ChannelModel> {
    const { protocol, hostname, port } = new URL(this.config.amqpUrl ?? (await this.findAddress()));
    const address = {
      ...this.api.credentials,
      protocol: protocol.slice(0, -1),
      hostname: hostname.replace(/^\[|]$/g, ''),
      ...(port !== '' && { port: Number(port) }),
      vhost: encodeURIComponent(this.config.vhost),
      heartbeat: 10,
    };
    const options = { ...this.api.tls, timeout: CONNECT_MS, noDelay: true };
    const connection = await connect(address, { ...options, clientProperties: { connection_name: OWN_NAME } }).catch(
      (cause: unknown) => {
        const hint = 'Set amqpUrl if that is the wrong address';
        throw new Error(`AMQP at ${hostname}:${port} failed (${messageOf(cause)}). ${hint}`, { cause });
      },
    );
    // Each open channel hears of it too.
    return connection.on('error', () => undefined);
  }

  /** A password that reaches the management API over TLS is never sent without it. */
  private async findAddress(): Promise<string> {
    const { protocol, hostname } = new URL(this.config.url);
    const [scheme, listener, usual] = protocol === 'https:' ? ['amqps', 'amqp/ssl', 5671] : ['amqp', 'amqp', 5672];
    const { listeners = [] } = await this.api.get<{ listeners?: { protocol: string; port: number }[] }>(['overview'], {
      columns: 'listeners',
    });
    return `${scheme}://${hostname}:${listeners.find((each) => each.protocol === listener)?.port ?? usual}`;
  }
}

async function follow(channel: Channel, stream: string, subscription: Subscription): Promise<boolean> {
  const { from, prefetch, patienceMs } = subscription;
  let timer: NodeJS.Timeout | undefined;
  const wasEnded = await new Promise<boolean>((resolve, reject) => {
    let received = 0;
    const receive = (message: ConsumeMessage | null): void => {
      const offset: unknown = message?.properties.headers?.['x-stream-offset'];
      if (!message || typeof offset !== 'number') return reject(new Error('it was deleted, or its node went down'));
      timer?.refresh();
      if (!subscription.onMessage({ ...message, offset: BigInt(offset) })) return resolve(true);
      // On a stream this only asks for more.
      if (++received % Math.ceil(prefetch / 2) === 0) channel.ack(message, true);
    };
    channel.on('error', reject).on('close', () => reject(new Error('the connection was lost')));
    const start = typeof from === 'bigint' ? { '!': 'long', value: Number(from) } : from;
    channel
      .prefetch(prefetch)
      .then(() => channel.consume(stream, receive, { consumerTag: OWN_NAME, arguments: { 'x-stream-offset': start } }))
      .then(() => (timer = setTimeout(resolve, patienceMs, false)), reject);
  }).finally(() => clearTimeout(timer));
  // Its answer comes after the rest of what the server has already read for us.
  await channel.cancel(OWN_NAME);
  return wasEnded;
}
