import { connect as connectPlain, isIP, type OnReadOpts, type Socket } from 'node:net';
import { connect as connectSecure } from 'node:tls';
import type { ISocketFactoryArgs } from 'kafkajs';

const SIZE_BYTES = 4;
const LARGEST_FRAME = 256 * 1024 ** 2;
const POOLED_FROM = 256 * 1024;
const KEEP_ALIVE_MS = 60_000;

/** Large buffers that fetches are read into again and again. One that is never given back is merely collected. */
export class FramePool {
  private free: ArrayBufferLike[] = [];

  take(size: number): Buffer {
    if (size < POOLED_FROM) return Buffer.allocUnsafe(size);
    const memory = this.free.pop();
    if (memory && memory.byteLength >= size) return Buffer.from(memory, 0, size);
    return Buffer.allocUnsafeSlow(Math.ceil(size * 1.25)).subarray(0, size);
  }

  /** Nothing may look at any part of the frame afterwards. */
  giveBack({ buffer }: Buffer): void {
    if (buffer.byteLength >= POOLED_FROM) this.free.push(buffer);
  }
}

/**
 * A socket whose every `data` event is one whole answer, read straight into its final place. Left to itself, kafkajs
 * allocates each chunk and then joins them, which takes longer than counting the records.
 */
export function framedSocket({ host, port, ssl, onConnect }: ISocketFactoryArgs, pool: FramePool): Socket {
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
        frame = pool.take(SIZE_BYTES + size.readUInt32BE());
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
