import { connect as connectPlain, isIP, type OnReadOpts, type Socket } from 'node:net';
import { connect as connectSecure } from 'node:tls';
import type { ISocketFactoryArgs } from 'kafkajs';

const SIZE_BYTES = 4;
const LARGEST_FRAME = 256 * 1024 ** 2;
const KEEP_ALIVE_MS = 60_000;

export const FETCH_BYTES = 4 * 1024 ** 2;

/** Fetches are read into a few buffers again and again. One that is never given back is merely collected. */
const POOL = { from: 128 * 1024, size: FETCH_BYTES + 256 * 1024, most: 4 };
const pool: ArrayBufferLike[] = [];

function allocateFrame(size: number): Buffer {
  if (size < POOL.from || size > POOL.size) return Buffer.allocUnsafe(size);
  return Buffer.from(pool.pop() ?? Buffer.allocUnsafeSlow(POOL.size).buffer, 0, size);
}

/** Takes any part of an answer. Nothing may look at that answer afterwards. */
export function giveBackFrame({ buffer }: Buffer): void {
  if (buffer.byteLength === POOL.size && pool.length < POOL.most) pool.push(buffer);
}

/**
 * A socket whose every `data` event is one whole answer, read straight into its final place. Left to itself, kafkajs
 * allocates each chunk and then joins them, which takes longer than counting the records.
 */
export function framedSocket({ host, port, ssl, onConnect }: ISocketFactoryArgs): Socket {
  const size = Buffer.alloc(SIZE_BYTES);
  let frame: Buffer = size;
  let filled = 0;

  const onread: OnReadOpts = {
    buffer: () => frame.subarray(filled),
    callback(count) {
      filled += count;
      if (filled < frame.length) return true;
      const whole = frame;
      [frame, filled] = [size, 0];
      if (whole !== size) {
        socket.emit('data', whole);
      } else if (size.readUInt32BE() < SIZE_BYTES || size.readUInt32BE() > LARGEST_FRAME) {
        socket.destroy(new Error("the answer is not in Kafka's protocol; check the port and the ssl setting"));
      } else {
        frame = allocateFrame(SIZE_BYTES + size.readUInt32BE());
        filled = size.copy(frame);
      }
      return true;
    },
  };

  const options = { host, port, onread };
  const socket: Socket = ssl
    ? connectSecure({ ...options, ...(isIP(host) ? {} : { servername: host }), ...ssl }, onConnect)
    : connectPlain(options, onConnect);
  return socket.setKeepAlive(true, KEEP_ALIVE_MS).setNoDelay();
}
