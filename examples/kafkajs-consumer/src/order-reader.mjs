import { readFileSync } from 'node:fs';
import avsc from 'avsc';

// By default avsc refuses a long beyond 2^53. The fixtures hold some, as a topic may.
const long = avsc.types.LongType.__with({
  fromBuffer: (bytes) => bytes.readBigInt64LE(),
  toBuffer: (value) => Buffer.from(BigInt64Array.of(value).buffer),
  fromJSON: BigInt,
  toJSON: String,
  isValid: (value) => typeof value === 'bigint',
  compare: (a, b) => Number(a - b),
});

const typeOf = (text) => avsc.Type.forSchema(JSON.parse(text), { registry: { long } });
const order = typeOf(readFileSync(new URL('../schemas/order-placed.avsc', import.meta.url), 'utf8'));

/** Decodes records in wire format. `schemaOf` gives the text of the schema with an id. */
export function orderReader(schemaOf) {
  const resolvers = new Map();
  return async (record) => {
    const id = record.readInt32BE(1);
    if (!resolvers.has(id)) resolvers.set(id, order.createResolver(typeOf(await schemaOf(id))));
    return order.fromBuffer(record.subarray(5), resolvers.get(id));
  };
}
