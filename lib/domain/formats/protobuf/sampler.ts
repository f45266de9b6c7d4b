import type { JsonValue, JsonObject } from '@/lib/domain/formats/json-text';
import { MAX_SCHEMA_DEPTH } from '@/lib/domain/schema/limits';
import type { LinkedField, Message } from './linked';
import { integerJson, isAlwaysWritten, messageJson } from './record-json';

const MAX_MESSAGES = 1000;

/** These three bytes are no whole message and no whole packed list. */
const TEXT = 'té';
const TEXT_IN_BASE64 = 'dMOp';

/** Says why no record can be built. */
export class NoSample extends Error {}

export type Written = readonly (readonly [LinkedField, readonly JsonValue[]])[];

/** Builds the smallest values that a writer may produce. Throws `NoSample`. */
export class Sampler {
  private messages = 0;

  /** With these fields as given, and any others that it must have. */
  message(message: Message, written: Written = [], depth = 0): JsonObject {
    if (depth > MAX_SCHEMA_DEPTH || ++this.messages > MAX_MESSAGES) {
      throw new NoSample(`The writer's smallest such record is endless, or too large to show.`);
    }
    const values = new Map(written);
    for (const field of message.byNumber.values()) {
      if (isAlwaysWritten(field, message) && !values.has(field)) values.set(field, [this.value(field, depth)]);
    }
    return messageJson([...values].sort(([a], [b]) => a.number - b.number));
  }

  /** Not zero, where the type has anything else. */
  value({ type }: LinkedField, depth = 0): JsonValue {
    if (type.kind === 'message') return this.message(type, [], depth + 1);
    if (type.kind === 'enum') {
      const symbol = type.node.values.find(({ number }) => number !== 0) ?? type.node.values[0];
      if (!symbol) throw new NoSample(`The writer's enum ${type.localName} has no values.`);
      return symbol.name;
    }
    if (type.family === 'integer') return integerJson(2n, type.bits);
    if (type.family === 'float') return 1.5;
    return type.family === 'boolean' || (type.family === 'string' ? TEXT : TEXT_IN_BASE64);
  }

  /** One that can be told from an absent field. */
  nonZero(field: LinkedField): JsonValue {
    const { type } = field;
    if (type.kind === 'enum' && type.node.values.every(({ number }) => number === 0)) {
      throw new NoSample(`The writer's enum ${type.localName} has only a zero value so far.`);
    }
    return this.value(field);
  }

  /** Two items of a list, or two entries of a map with different keys. */
  two(field: LinkedField): JsonValue[] {
    const { type } = field;
    if (type.kind !== 'message' || !type.entry) return [this.value(field), this.value(field)];
    const { key } = type.entry;
    return [this.message(type), this.message(type, [[key, [key.type.name === 'bool' ? false : '3']]])];
  }
}
