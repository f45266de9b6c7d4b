import { setImmediate as nextTurn } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

const BYTES_BETWEEN_COLLECTIONS = 4 * 1024 ** 2;

// Frequent collections age garbage early, and V8 would let the old heap grow fourfold before it looks there.
setFlagsFromString('--expose-gc --heap-growing-percent=30');
const collectGarbage = runInNewContext('gc') as (options: { type: 'minor' }) => void;
let uncollected = 0;

/**
 * Says that this much of the codecs' output is no longer used. It lies outside the heap, and counting records makes
 * too little garbage inside it to set off a collection before hundreds of megabytes have piled up.
 */
export async function releaseOutput(bytes: number): Promise<void> {
  uncollected += bytes;
  if (uncollected < BYTES_BETWEEN_COLLECTIONS) return;
  uncollected = 0;
  collectGarbage({ type: 'minor' });
  // Native buffers are freed on the next turn.
  await nextTurn();
}
