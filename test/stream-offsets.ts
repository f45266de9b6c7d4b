import { once } from 'node:events';
import { connect } from 'node:net';

const int = (bytes: number, value: number) => Buffer.from(value.toString(16).padStart(bytes * 2, '0'), 'hex');
const sized = (bytes: number, data: Buffer) => Buffer.concat([int(bytes, data.length), data]);
const text = (value: string) => sized(2, Buffer.from(value));

/** Stores a consumer's offset as `guest`. Only RabbitMQ's stream protocol can. */
export async function storeOffset(port: number, vhost: string, stream: string, consumer: string, offset: number) {
  const socket = connect(port, '127.0.0.1');
  const send = (key: number, ...parts: Buffer[]) =>
    socket.write(sized(4, Buffer.concat([int(2, key), int(2, 1), ...parts])));
  let received = Buffer.alloc(0);
  socket.on('data', (data: Buffer) => (received = Buffer.concat([received, data])));
  async function receive(): Promise<void> {
    while (received.length < 4 || received.length < 4 + received.readUInt32BE()) await once(socket, 'data');
    received = received.subarray(4 + received.readUInt32BE());
  }
  async function ask(key: number, ...parts: Buffer[]): Promise<void> {
    send(key, int(4, key), ...parts);
    await receive();
  }

  const KEYS = { properties: 17, handshake: 18, authenticate: 19, tune: 20, open: 21, store: 10, query: 11 };
  await ask(KEYS.properties, int(4, 0));
  await ask(KEYS.handshake);
  await ask(KEYS.authenticate, text('PLAIN'), sized(4, Buffer.from('\0guest\0guest')));
  await receive();
  send(KEYS.tune, int(4, 1 << 20), int(4, 0));
  await ask(KEYS.open, text(vhost));
  send(KEYS.store, text(consumer), text(stream), int(8, offset));
  await ask(KEYS.query, text(consumer), text(stream));
  socket.destroy();
}
