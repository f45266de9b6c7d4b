import { LosslessNumber } from 'lossless-json';
import { ownMember, type ExactJson } from '@/lib/domain/formats/json-text';
import { declaredDefault, quotedNumberDefault } from './annotations';
import type { AvroField, AvroType } from './avro-type';
import { inBranch, membersOf } from './json-encoding';
import { MAX_SAMPLE_SIZE } from './sample-values';

/** Boxed, since null is a value. */
type Usable = { value: ExactJson } | undefined;

const known = new WeakMap<AvroField, Usable>();

/**
 * What Java's decoder puts in for a field that the writer lacks, in Avro's JSON encoding; undefined where it throws.
 * It is laxer than the specification: it cuts a fraction off an integer, and takes anything as an empty array.
 */
export function usableDefault(field: AvroField): Usable {
  if (known.has(field)) return known.get(field);
  // A default that needs itself never ends.
  known.set(field, undefined);
  const declared = declaredDefault(field);
  if (declared === undefined) return undefined;
  const usable = quotedNumberDefault(field) === undefined ? convert(field.type, declared) : { value: declared };
  known.set(field, usable);
  return usable;
}

function convert(type: AvroType, value: ExactJson): Usable {
  if (type.kind === 'union') {
    const branch = type.branches.find((candidate) => claims(candidate, value));
    const usable = branch && convert(branch, value);
    return branch && usable && { value: inBranch(branch, usable.value) };
  }
  if (!claims(type, value)) return undefined;
  switch (type.kind) {
    case 'record': {
      const members = membersOf(value);
      return objectOf(type.fields, (field) => {
        const member = ownMember(members, field.name);
        return [field.name, member === undefined ? usableDefault(field) : convert(field.type, member)];
      });
    }
    case 'map':
      if (Array.isArray(value) && value.length > 0) return undefined;
      return objectOf(Object.entries(membersOf(value)), ([key, member]) => [
        key,
        convert(type.element, member ?? null),
      ]);
    case 'array': {
      const items = Array.isArray(value) ? value : Object.values(membersOf(value));
      const usable = items.map((item) => convert(type.element, item ?? null));
      return usable.every((item) => item !== undefined) ? { value: usable.map((item) => item.value) } : undefined;
    }
    case 'enum':
      return typeof value === 'string' && type.symbolSet.has(value) ? { value } : undefined;
    case 'fixed': {
      const size = Math.min(type.size, MAX_SAMPLE_SIZE);
      return { value: typeof value === 'string' ? value.slice(0, size).padEnd(size, '\0') : value };
    }
    case 'int':
    case 'long':
      return { value: typeof value === 'number' ? Math.trunc(value) : value };
    default:
      return { value };
  }
}

/** A union's default goes to the first branch that claims it, and a complex type claims anything. */
function claims(type: AvroType, value: ExactJson): boolean {
  switch (type.kind) {
    case 'null':
      return value === null;
    case 'boolean':
      return typeof value === 'boolean';
    case 'int':
    case 'long':
    case 'float':
    case 'double':
      return typeof value === 'number' || value instanceof LosslessNumber;
    case 'string':
    case 'bytes':
    case 'fixed':
      return typeof value === 'string';
    default:
      return true;
  }
}

function objectOf<Item>(items: readonly Item[], entryOf: (item: Item) => [string, Usable]): Usable {
  const entries = items.map(entryOf);
  if (entries.some(([, usable]) => usable === undefined)) return undefined;
  return { value: Object.fromEntries(entries.map(([key, usable]) => [key, usable?.value])) };
}
