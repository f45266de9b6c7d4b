import { isJsonObject, type JsonContainer, type JsonValue } from '@/lib/domain/formats/json-text';
import { remembered } from '@/lib/domain/remembered';
import type { SchemaFile, Subschema } from '../subschema';

/** A number whose digits a double doesn't give back: with a trailing zero, an exponent, or over 15 digits. */
const ODD_NUMBER = /[:,[]\s*-?(?:\d+\.\d*0|\d[\d.]*e[+-]?\d+|[\d.]{16,})\s*[,\]}]/i;
const hasOddNumbers = remembered((file: SchemaFile) => ODD_NUMBER.test(file.content));

/** A value as the registry tells it from others: the order of keys is free, yet 1 is not 1.0. */
export function spelt(schema: Subschema, container: JsonContainer, key: string | number): string {
  const value = (container as Record<string | number, JsonValue | undefined>)[key];
  if (Array.isArray(value)) return `[${value.map((_, index) => spelt(schema, value, index)).join()}]`;
  if (isJsonObject(value)) {
    const names = Object.keys(value).sort();
    return `{${names.map((name) => `${JSON.stringify(name)}:${spelt(schema, value, name)}`).join()}}`;
  }
  if (typeof value !== 'number') return JSON.stringify(value);
  // Finding a number's own digits takes a slow parse of the whole file.
  return hasOddNumbers(schema.file) ? schema.file.text.spelling(container, key) : String(value);
}
