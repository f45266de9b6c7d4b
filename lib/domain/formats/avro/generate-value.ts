import { Failure } from '@/lib/domain/failure';
import type { ExactJson } from '@/lib/domain/formats/json-text';
import { seededRandom, type Random } from '@/lib/domain/formats/seeded-random';
import type { AvroSchema } from './avro-schema';
import type { AvroFixed, AvroPrimitive, AvroType } from './avro-type';
import { fromLong, inBranch } from './json-encoding';
import { MAX_SAMPLE_SIZE, sampleValuesOf } from './sample-values';

/** Past either, every value is the smallest of its type, which ends any recursion. */
const MAX_FREE_VALUES = 2000;
const MAX_FREE_DEPTH = 12;

const WORDS = ['', 'a', 'north', 'two words', 'Zürich', '東京'] as const;
const INTS = [0, 1, -1, 2 ** 31 - 1, -(2 ** 31)] as const;
const LONGS = [0n, 1n, -1n, 2n ** 53n + 1n, 2n ** 63n - 1n, -(2n ** 63n)] as const;
const SECONDS_A_DAY = 86_400;
const TICKS_A_SECOND = new Map([
  ['millis', 1_000n],
  ['micros', 1_000_000n],
  ['nanos', 1_000_000_000n],
]);

/** A random value that suits its logical type too, so that a reader's conversions can take it. */
export function generateValue(schema: AvroSchema, seed: number): ExactJson {
  const samples = sampleValuesOf(schema);
  const hasValue = (type: AvroType): boolean => samples.sizeOf(type) !== Infinity;
  if (!hasValue(schema.root)) {
    throw new Failure(
      'bad-input',
      `The schema allows no record of under ${MAX_SAMPLE_SIZE.toLocaleString('en')} values.`,
    );
  }
  const random = seededRandom(seed);
  let made = 0;

  function generate(type: AvroType, depth: number): ExactJson {
    const isFree = ++made < MAX_FREE_VALUES && depth < MAX_FREE_DEPTH;
    switch (type.kind) {
      case 'record':
        return Object.fromEntries(type.fields.map((field) => [field.name, generate(field.type, depth + 1)]));
      case 'union': {
        const branch = isFree ? random.pick(type.branches.filter(hasValue)) : samples.smallestBranch(type);
        return branch ? inBranch(branch, generate(branch, depth)) : null;
      }
      case 'array':
      case 'map': {
        const length = isFree && hasValue(type.element) ? random.below(3) : 0;
        const items = Array.from({ length }, () => generate(type.element, depth + 1));
        return type.kind === 'array' ? items : Object.fromEntries(items.map((item, index) => [`key${index}`, item]));
      }
      case 'enum':
        return random.pick(type.symbols) ?? null;
      default:
        return generateScalar(type, random);
    }
  }
  return generate(schema.root, 0);
}

function generateScalar(type: AvroPrimitive | AvroFixed, random: Random): ExactJson {
  const declared = type.declaration?.json.logicalType;
  const logicalType = typeof declared === 'string' ? declared : '';
  const isEdge = random.below(4) === 0;
  switch (type.kind) {
    case 'null':
      return null;
    case 'boolean':
      return random.below(2) === 0;
    case 'int':
    case 'long': {
      const day = 18_000 + random.below(3000);
      if (logicalType === 'date') return day;
      const ticks = TICKS_A_SECOND.get(logicalType.slice(logicalType.lastIndexOf('-') + 1));
      const seconds = random.below(SECONDS_A_DAY) + (logicalType.includes('timestamp') ? day * SECONDS_A_DAY : 0);
      const moment = ticks && BigInt(seconds) * ticks;
      if (moment && (type.kind === 'long' || moment < 2 ** 31)) return fromLong(moment);
      if (!isEdge) return random.below(10_000);
      return type.kind === 'int' ? random.pick(INTS) : fromLong(random.pick(LONGS));
    }
    case 'float':
    case 'double':
      // Eighths are exact in both widths.
      return (random.below(16_000) - 8000) / 8;
    case 'string':
      if (logicalType !== 'uuid') return random.pick(WORDS);
      return 'xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx'.replaceAll('x', () => random.below(16).toString(16));
    default: {
      const isDecimal = logicalType === 'decimal';
      const length = type.kind === 'fixed' ? type.size : isDecimal ? 1 : random.below(5);
      // One digit fits any precision.
      const byteAt = (index: number): number =>
        isDecimal ? (index === length - 1 ? random.below(10) : 0) : random.below(256);
      return Array.from({ length }, (_, index) => String.fromCharCode(byteAt(index))).join('');
    }
  }
}
