import type { Schema } from '@/lib/domain/formats/format';
import { type ExactJson, isExactObject, ownMember, stringifyJson } from '@/lib/domain/formats/json-text';
import { childPath } from '@/lib/domain/schema/field-path';
import type { Field, SchemaType, UnionType } from '@/lib/domain/schema/model';
import { withoutNull } from '@/lib/domain/schema/nullability';
import { dialects } from './dialects';
import type { Payload } from './payload';

/** A decoded value with its type. Either is left out where there is none. */
export interface Slot {
  type?: SchemaType | undefined;
  value?: ExactJson | undefined;
}

/** A field's value that is no record, or one item of a list or map of such values. */
export interface Leaf extends Slot {
  path: string;
  /** `null` stands for a missing value too. */
  holds: 'null' | 'default' | 'value';
}

const EMPTY_TEXTS = new Set(['0', '""', 'false', '[]', '{}']);

/** Takes a union's value out of its branch. */
export function settle({ format }: Schema, { type, value }: Slot): Slot {
  if (type?.kind !== 'union' || value === undefined || value === null) return { type, value };
  if (!dialects[format].namesBranches) return { type: likeliestBranch(type, value), value };
  const [label, inner] = (isExactObject(value) && Object.entries(value)[0]) || [];
  const labelOf = (branch: SchemaType) =>
    branch.constraints?.get('name') ?? ('name' in branch ? branch.name : branch.kind);
  return { type: type.branches.find((branch) => labelOf(branch) === label), value: inner };
}

function likeliestBranch({ branches }: UnionType, value: ExactJson): SchemaType | undefined {
  const fitOf = (branch: SchemaType): number => {
    if (Array.isArray(value)) return Number(branch.kind === 'array');
    if (!isExactObject(value)) return Number(branch.kind === 'scalar' || branch.kind === 'enum');
    if (branch.kind !== 'record') return Number(branch.kind === 'map');
    return 1 + branch.fields.filter(({ name }) => Object.hasOwn(value, name)).length;
  };
  return branches.toSorted((a, b) => fitOf(b) - fitOf(a))[0];
}

/** A value as JSON. A 64-bit number, which Protobuf's JSON quotes, is its bare digits. */
export function textOf({ type, value }: Slot): string | undefined {
  if (value === undefined) return undefined;
  const isQuotedNumber = typeof value === 'string' && type?.kind === 'scalar' && type.bits !== undefined;
  return isQuotedNumber ? value : stringifyJson(value);
}

/** What a reader's code is handed for a field that the record lacks. It comes from the schema alone. */
export function fallbackOf({ presence, type, default: declared }: Field): string | undefined {
  if (presence !== 'implicit') return declared;
  if (type.kind === 'enum') return JSON.stringify(type.symbols[0]?.name);
  if (type.kind !== 'scalar') return type.kind === 'array' ? '[]' : '{}';
  return type.family === 'boolean' ? 'false' : type.family === 'string' || type.family === 'bytes' ? '""' : '0';
}

export function isEmptyText(text: string): boolean {
  return EMPTY_TEXTS.has(text);
}

/** Every declared field's values. What lies beneath a null or an empty list is not listed. */
export function leavesOf({ schema, value: root, base = '' }: Omit<Payload, 'body'>): Leaf[] {
  const leaves: Leaf[] = [];
  function visit(slot: Slot, path: string, field?: Field): void {
    const { type, value } = settle(schema, slot);
    const items = isExactObject(value) ? Object.values(value) : Array.isArray(value) ? value : [];
    if (type?.kind === 'record' && isExactObject(value)) {
      for (const each of type.fields) {
        visit({ type: each.type, value: ownMember(value, each.name) }, childPath(path, each.name), each);
      }
    } else if ((type?.kind === 'array' || type?.kind === 'map') && items.length > 0) {
      for (const item of items) visit({ type: type.kind === 'array' ? type.items : type.values, value: item }, path);
    } else {
      leaves.push({ path, type: type && withoutNull(type), value, holds: holdingOf({ type, value }, field) });
    }
  }
  visit({ type: schema.model.root, value: root }, base);
  return leaves;
}

function holdingOf(slot: Slot, field: Field | undefined): Leaf['holds'] {
  const fallback = field && fallbackOf(field);
  const text = textOf(slot) ?? fallback ?? 'null';
  if (text === 'null') return 'null';
  return text === fallback || isEmptyText(text) ? 'default' : 'value';
}
