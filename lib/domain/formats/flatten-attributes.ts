import { NO_ATTRIBUTES, type Attributes } from '@/lib/domain/schema/model';
import { isExactObject, stringifyJson, type ExactJson } from './json-text';

export function flattenAttributes(properties: readonly (readonly [key: string, value: ExactJson])[]): Attributes {
  if (properties.length === 0) return NO_ATTRIBUTES;
  const flat = new Map<string, string>();
  const add = (key: string, value: ExactJson): void => {
    const members = isExactObject(value) ? Object.entries(value) : [];
    for (const [name, member] of members) add(`${key}.${name}`, member ?? null);
    if (members.length === 0) flat.set(key, typeof value === 'string' ? value : stringifyJson(value));
  };
  for (const [key, value] of properties) add(key, value);
  return flat;
}
