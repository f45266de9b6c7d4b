import { Failure } from '@/lib/domain/failure';
import type { JsonValue } from '@/lib/domain/formats/json-text';
import { seededRandom } from '@/lib/domain/formats/seeded-random';
import type { LinkedField, Message } from './linked';
import { integerJson, isAlwaysWritten, messageJson } from './record-json';
import { NoSample, Sampler } from './sampler';
import { integerRange } from './scalars';

const MAX_DEPTH = 4;
const MAX_MESSAGES = 60;
const TEXTS = ['', 'a', 'sample', 'naïve café', '注文', '📦'];
const BYTES = ['', 'AA==', 'c2FtcGxl', '//79'];
const FLOATS = [0, 1.5, -0.25, 1024];

/** Leans to the ends of each type's range, where readers differ. */
export function generateRecord(root: Message, seed: number): JsonValue {
  const random = seededRandom(seed);
  let messages = 0;

  function message(type: Message, depth: number): JsonValue {
    if (!type.entry && (depth > MAX_DEPTH || ++messages > MAX_MESSAGES)) return new Sampler().message(type);
    const fields = [...type.byNumber.values()];
    // Each member takes its oneof's place with the chance that leaves all equally likely.
    const chosen = new Map<unknown, { field: LinkedField; count: number }>();
    for (const field of fields) {
      const { field: earlier = field, count = 0 } = chosen.get(field.node.oneof) ?? {};
      chosen.set(field.node.oneof, { field: random.below(count + 1) === 0 ? field : earlier, count: count + 1 });
    }
    const written = fields.filter((field) => !field.node.oneof || chosen.get(field.node.oneof)?.field === field);
    return messageJson(
      written.map((field) => {
        const length = isAlwaysWritten(field, type)
          ? 1
          : field.cardinality === 'repeated'
            ? random.below(3)
            : Math.min(1, random.below(4));
        return [field, Array.from({ length }, () => valuesOf(field, type, depth)).flat()];
      }),
    );
  }

  /** One value, or none where the type has none and the field may be left out. */
  function valuesOf(field: LinkedField, owner: Message, depth: number): JsonValue[] {
    try {
      return [value(field, depth) ?? new Sampler().value(field)];
    } catch (error) {
      if (error instanceof NoSample && !isAlwaysWritten(field, owner)) return [];
      throw error;
    }
  }

  function value({ type }: LinkedField, depth: number): JsonValue | undefined {
    if (type.kind === 'message') return message(type, depth + 1);
    if (type.kind === 'enum') return random.pick(type.node.values)?.name;
    if (type.family === 'boolean') return random.below(2) === 0;
    if (type.family === 'float') return random.pick(FLOATS);
    if (type.family !== 'integer') return random.pick(type.family === 'string' ? TEXTS : BYTES);
    return integerJson(random.pick([...integerRange(type), 1n, BigInt(random.below(10_000))]) ?? 0n, type.bits);
  }

  try {
    return message(root, 0);
  } catch (error) {
    throw error instanceof NoSample ? new Failure('bad-input', error.message) : error;
  }
}
