import type { Pair } from '@/lib/domain/formats/format';
import { defaultOf } from './annotations';
import type { Enum, FieldType, LinkedField } from './linked';
import { integerJson } from './record-json';
import type { Scalar } from './scalars';

type Value = string | number | boolean;

/** Types with one encoding turn a small value into the same bytes. */
export function encodingOf({ type, isDelimited }: LinkedField): string {
  if (type.kind !== 'message') return scalarEncoding(type);
  return isDelimited ? 'group' : 'message';
}

export function scalarEncoding(type: Scalar | Enum): string {
  if (type.kind === 'enum' || type.family === 'boolean') return 'varint';
  if (type.family === 'string' || type.family === 'bytes') return 'text';
  return type.encoding === 'fixed' ? `fixed${type.bits}` : (type.encoding ?? type.name);
}

/** A value of the writer's with more bits than the reader keeps. */
export function firstTooWide({
  reader: { type: read },
  writer: { type: written },
}: Pair<LinkedField>): Value | undefined {
  if (read.kind === 'message' || written.kind === 'message') return undefined;
  const isBoolean = read.kind === 'scalar' && read.family === 'boolean';
  if (written.kind === 'enum') {
    return isBoolean ? written.node.values.find(({ number }) => number !== 0 && number !== 1)?.name : undefined;
  }
  if (written.family !== 'integer') return undefined;
  if (isBoolean) return integerJson(2n, written.bits);
  return written.bits === 64 && (read.kind === 'enum' || read.bits === 32) ? integerJson(2n ** 32n, 64) : undefined;
}

/** A value of the writer's whose number the enum doesn't list. */
export function firstUnlisted(reader: Enum, { type }: LinkedField): Value | undefined {
  const byWriter = unlisted.get(reader) ?? new WeakMap<FieldType, Value | undefined>();
  if (!byWriter.has(type)) unlisted.set(reader, byWriter.set(type, findUnlisted(reader, type)));
  return byWriter.get(type);
}

/** Many fields may share a large enum. */
const unlisted = new WeakMap<Enum, WeakMap<FieldType, Value | undefined>>();

function findUnlisted({ node }: Enum, type: FieldType): Value | undefined {
  const listed = new Set(node.values.map(({ number }) => number));
  // Zero comes last, since a writer may leave it out.
  if (type.kind === 'enum') return type.node.values.findLast(({ number }) => !listed.has(number))?.name;
  if (type.kind === 'message') return undefined;
  if (type.family === 'boolean') return [true, false].find((value) => !listed.has(Number(value)));
  let number = 1;
  while (listed.has(number)) number++;
  return integerJson(BigInt(number), type.bits);
}

/** What a reader sees when the field is absent, as JSON text, unless that is zero. */
export function nonZeroDefault(field: LinkedField): string | undefined {
  const { type } = field;
  const declared = defaultOf(field);
  if (type.kind !== 'enum')
    return declared === undefined || ['0', 'false', '""'].includes(declared) ? undefined : declared;
  const symbol = declared?.slice(1, -1) ?? type.node.values[0]?.name;
  return symbol !== undefined && type.numbers.get(symbol) ? symbol : undefined;
}
