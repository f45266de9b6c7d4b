import type { Pair, Schema } from './format';

/**
 * Really encodes and decodes, through the format's reference library. It is apart from `Format` so that comparing
 * schemas loads none of those libraries. Records are JSON text, which keeps 64-bit digits; bytes have no framing.
 */
export interface Codec<S extends Schema = Schema> {
  /** A valid record. The same seed gives the same record. */
  generate(schema: S, seed: number): string;
  /** Throws if the record isn't valid. */
  encode(schema: S, record: string): Uint8Array;
  /** Throws where a real reader would. */
  decode(pair: Pair<S>, bytes: Uint8Array): string;
}
