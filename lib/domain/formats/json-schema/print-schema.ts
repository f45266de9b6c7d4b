import { isExactObject, stringifyJson, type ExactJson } from '@/lib/domain/formats/json-text';
import type { JsonSchemaDocument } from './json-schema-document';
import { DEFINING, KEYWORDS, mapSchemas } from './keywords';

const FIRST = ['$schema', '$id', 'id', '$anchor', 'title', 'description', ...KEYWORDS.keys(), 'default'];

function rankOf(key: string): number {
  if (DEFINING.includes(key)) return FIRST.length + 1;
  return FIRST.includes(key) ? FIRST.indexOf(key) : FIRST.length;
}

/** Keywords come in one order and properties by name, since a registry may sort the keys of what it stores. */
export function printSchema({ root }: JsonSchemaDocument): string {
  return `${stringifyJson(inOrder(root.file.text.exactValue()), 2)}\n`;
}

function inOrder(schema: ExactJson): ExactJson {
  if (!isExactObject(schema)) return schema;
  const keys = Object.keys(schema).sort((a, b) => rankOf(a) - rankOf(b));
  const holdingOf = (key: string) => (DEFINING.includes(key) ? 'schema map' : KEYWORDS.get(key)?.holds);
  return Object.fromEntries(keys.map((key) => [key, mapSchemas(holdingOf(key), schema[key] ?? null, inOrder)]));
}

/** A reference that the root does not reach says nothing of the records, and is left out. */
export function canonicalText({ root, reached }: JsonSchemaDocument): string {
  const references = [...new Set(Array.from(reached, ({ file }) => file))].filter((file) => file !== root.file);
  const texts = references.map(({ text, reference }) => `${reference?.name} ${stringifyJson(text.exactValue())}`);
  return [stringifyJson(root.file.text.exactValue()), ...texts.sort()].join('\n');
}
