import { didYouMean } from '@/lib/domain/did-you-mean';
import { Failure } from '@/lib/domain/failure';
import { isJsonObject, type JsonValue, type JsonObject } from '@/lib/domain/formats/json-text';
import { childPath } from '@/lib/domain/schema/field-path';
import { mapEntryOf, typeLabel, type LinkedField, type Message } from './linked';
import { shortestFloat32 } from './literals';
import { reflectedName } from './reflect-message';
import { integerRange, type Scalar } from './scalars';

/** Checks a record, and puts it in protobufjs's names. Left alone, protobufjs would coerce whatever it is given. */
export function toReflected(message: Message, record: JsonObject, path: string): JsonObject {
  const fields = new Map(Array.from(message.byNumber.values(), (field) => [field.name, field]));
  const oneofs = new Set<unknown>();
  const reflected: JsonObject = {};
  for (const [name, value] of Object.entries(record)) {
    const field = fields.get(name);
    const place = childPath(path, name);
    if (!field) throw invalid(`${message.localName} has no field ${place}.${didYouMean(name, fields.keys())}`);
    if (value === null || value === undefined) continue;
    const { oneof } = field.node;
    if (oneof && oneofs.has(oneof)) throw invalid(`${place} is a second member of the oneof ${oneof.name}.`);
    oneofs.add(oneof);
    reflected[reflectedName(field)] = mapValues(field, value, place, (each, item) => checked(each, item, place));
  }
  for (const field of fields.values()) {
    if (field.cardinality === 'required' && !(reflectedName(field) in reflected)) {
      throw invalid(`${childPath(path, field.name)} is required.`);
    }
  }
  return reflected;
}

export function fromReflected(message: Message, reflected: JsonObject): JsonObject {
  return Object.fromEntries(
    [...message.byNumber.values()].flatMap((field) => {
      const value = reflected[reflectedName(field)];
      const { oneof } = field.node;
      // protobufjs keeps every member that it meets, and names the one that counts.
      if (value === undefined || (oneof && reflected[`o${oneof.name}`] !== reflectedName(field))) return [];
      return [[field.name, mapValues(field, value, field.name, decoded)]];
    }),
  );
}

/** Converts a field's one value, each item of its list, or each key and value of its map. */
function mapValues(
  field: LinkedField,
  value: JsonValue,
  path: string,
  convert: (field: LinkedField, value: JsonValue) => JsonValue,
): JsonValue {
  const entry = mapEntryOf(field);
  if (entry && isJsonObject(value)) {
    const keyOf = (key: string): JsonValue =>
      entry.key.type.name === 'bool' && /^(true|false)$/.test(key) ? key === 'true' : key;
    return Object.fromEntries(
      Object.entries(value).map(([key, item]) => [
        convert(entry.key, keyOf(key)) as string,
        convert(entry.value, item ?? null),
      ]),
    );
  }
  if (field.cardinality !== 'repeated') return convert(field, value);
  if (entry || !Array.isArray(value)) throw invalid(`${path} must be ${entry ? 'an object' : 'an array'}.`);
  return value.map((item) => convert(field, item));
}

function checked(field: LinkedField, value: JsonValue, path: string): JsonValue {
  const { type } = field;
  if (type.kind === 'message' && isJsonObject(value)) return toReflected(type, value, path);
  if (type.kind === 'scalar' && fits(type, value)) return value;
  if (type.kind === 'enum') {
    const symbol = type.node.values.find(({ name, number }) => name === value || number === value);
    if (symbol) return symbol.number;
    if (!field.dropsUnknownNumbers && typeof value === 'number' && value === (value | 0)) return value;
  }
  throw invalid(`${path} is ${typeLabel(field)}, and can't hold ${JSON.stringify(value).slice(0, 80)}.`);
}

function fits(type: Scalar, value: JsonValue): boolean {
  if (type.family === 'boolean') return typeof value === 'boolean';
  if (type.family === 'string') return typeof value === 'string';
  if (type.family === 'bytes') return typeof value === 'string' && /^[A-Za-z\d+/]*={0,2}$/.test(value);
  if (typeof value !== 'number' && typeof value !== 'string') return false;
  if (type.family === 'float') return typeof value === 'number' || /^(NaN|-?Infinity|-?\d+)$/.test(value);
  const [min, max] = integerRange(type);
  return /^-?\d{1,20}$/.test(String(value)) && BigInt(value) >= min && BigInt(value) <= max;
}

function decoded({ type }: LinkedField, value: JsonValue): JsonValue {
  if (type.kind === 'message') return isJsonObject(value) ? fromReflected(type, value) : value;
  if (type.kind === 'enum') return type.node.values.find(({ number }) => number === value)?.name ?? value;
  return type.name === 'float' && typeof value === 'number' ? shortestFloat32(value) : value;
}

function invalid(problem: string): Failure {
  return new Failure('bad-input', problem);
}
