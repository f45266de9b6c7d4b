import type { ExactJson } from '@/lib/domain/formats/json-text';
import { isNamed, type AvroField, type AvroType, type Declaration } from './avro-type';
import { fromFloat } from './json-encoding';

/** Java's code generator adds this to every string and map. It picks a class, and says nothing of the data. */
const JAVA_STRING = 'avro.java.string';
const TYPE_KEYS = ['type', 'name', 'namespace', 'doc', 'aliases', 'fields', 'symbols', 'items', 'values', 'size'];
const NOT_OF_TYPE = new Set([...TYPE_KEYS, JAVA_STRING]);
const NOT_OF_ENUM = new Set([...NOT_OF_TYPE, 'default']);
const NOT_OF_FIELD = new Set(['type', 'name', 'doc', 'aliases', 'default', 'order', JAVA_STRING]);

/** What Java's `Double.parseDouble` takes, but for hexadecimal. */
const JAVA_DOUBLE = /^\s*([+-]?(?:NaN|Infinity|(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?))[fFdD]?\s*$/;

export type Property = readonly [key: string, value: ExactJson];

/** Everything on a type that is not Avro's own syntax, sorted by key. Logical types are among it. */
export function typeProperties(type: AvroType): Property[] {
  if (type.kind === 'union' || !type.declaration) return [];
  return properties(type.declaration, type.kind === 'enum' ? NOT_OF_ENUM : NOT_OF_TYPE);
}

export function fieldProperties(field: AvroField): Property[] {
  const order = typeof field.json.order === 'string' ? field.json.order.toLowerCase() : 'ascending';
  const custom = properties(field, NOT_OF_FIELD);
  return order === 'ascending' ? custom : [['order', order], ...custom];
}

export function docOf(declaration: Declaration | undefined): string | undefined {
  const doc = declaration?.json.doc;
  return typeof doc === 'string' ? doc : undefined;
}

export function aliasNames(type: AvroType): string[] {
  return isNamed(type) ? [...new Set(type.aliases.map(({ fullName }) => fullName))].sort() : [];
}

/** The number in a string that is the default of a float or double: Java reads it as one, which allows `"NaN"`. */
export function quotedNumberDefault({ type, json }: AvroField): number | undefined {
  if ((type.kind !== 'float' && type.kind !== 'double') || typeof json.default !== 'string') return undefined;
  const number = JAVA_DOUBLE.exec(json.default)?.[1];
  return number === undefined ? undefined : Number(number);
}

export function declaredDefault(field: AvroField): ExactJson | undefined {
  if (!field.hasDefault) return undefined;
  const quoted = quotedNumberDefault(field);
  if (quoted === undefined) return field.text.exact(field.json, 'default');
  return fromFloat(quoted);
}

function properties({ json, text }: Declaration, reserved: ReadonlySet<string>): Property[] {
  const keys = Object.keys(json).filter((key) => !reserved.has(key));
  return keys.sort().map((key) => [key, text.exact(json, key)]);
}
