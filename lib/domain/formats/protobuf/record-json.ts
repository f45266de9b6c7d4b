import { isJsonObject, type JsonObject, type JsonValue } from '@/lib/domain/formats/json-text';
import { mapEntryOf, type LinkedField, type Message } from './linked';

// A record is JSON, by the fields' own names. As in Protobuf's JSON, a 64-bit number is a string, bytes are base64, an
// enum is its symbol and a map is an object. Well-known types are ordinary messages.

/** Names the message of a record that holds another than the root. */
export const TYPE_KEY = '@type';

/** A message in which each field is written once for each of its values. A map's values are its entries. */
export function messageJson(written: Iterable<readonly [LinkedField, readonly JsonValue[]]>): JsonObject {
  const present = [...written].filter(([, values]) => values.length > 0);
  // Unlike an assignment, this makes `__proto__` an ordinary key.
  return Object.fromEntries(present.map(([field, values]) => [field.name, fieldJson(field, values)]));
}

function fieldJson(field: LinkedField, values: readonly JsonValue[]): JsonValue | undefined {
  if (!mapEntryOf(field)) return field.cardinality === 'repeated' ? [...values] : values[0];
  return Object.fromEntries(values.filter(isJsonObject).map(({ key, value }) => [key as string, value]));
}

/** The fields that no record of the message is without. */
export function isAlwaysWritten(field: LinkedField, owner: Message): boolean {
  return field.cardinality === 'required' || owner.entry !== undefined;
}

export function integerJson(value: bigint, bits: number | undefined): string | number {
  return bits === 64 ? value.toString() : Number(value);
}
