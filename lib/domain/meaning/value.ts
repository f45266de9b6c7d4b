import type { AlignedField, BeforeAndAfter } from '@/lib/domain/diff/alignment';
import { type Attributes, type Field, NO_ATTRIBUTES, type SchemaType } from '@/lib/domain/schema/model';
import { isNull } from '@/lib/domain/schema/nullability';
import { changedSentences } from './changed-sentences';

/** All that one version says about one value, gathered from a field and from the wrappers around its type. */
export interface Value {
  /** Empty for a type or for the whole record. */
  name: string;
  doc: string;
  attributes: Attributes;
  constraints: Attributes;
  logicalType: string | undefined;
  /** What is left once arrays, maps and a union with null are taken off. */
  type: SchemaType;
  nullable: boolean;
  collection: boolean;
  field?: Field | undefined;
}

export interface ValueEdit extends BeforeAndAfter<Value> {
  /** What to call it in a sentence. */
  label: string;
  /** The sentences of each doc that the other lacks. */
  reworded: BeforeAndAfter<string>;
  aligned?: AlignedField | undefined;
  /** The unit that the contract gives it. */
  promisedUnit?: string | undefined;
  /** The doc is all that tells this value from its siblings, as an enum symbol's is. */
  isDefinition?: boolean;
  /** The words that the whole change takes out of names. */
  renamedWords?: () => ReadonlySet<string>;
}

/** A record's or enum's own doc is not the field's: it is compared once, where the type is. */
export function valueOf(declared: SchemaType, field?: Field): Value {
  const value: Value = {
    name: field?.name ?? '',
    doc: field?.doc ?? '',
    attributes: field?.attributes ?? NO_ATTRIBUTES,
    constraints: NO_ATTRIBUTES,
    logicalType: undefined,
    type: declared,
    nullable: false,
    collection: false,
    field,
  };
  // JSON Schema lets an array hold itself.
  const seen: SchemaType[] = [];
  for (let type: SchemaType | undefined = declared; type && !seen.includes(type); type = wrappedBy(type)) {
    seen.push(type);
    value.type = type;
    value.logicalType = type.logicalType ?? value.logicalType;
    if (type.kind === 'union' && !value.collection) value.nullable ||= type.branches.some(isNull);
    value.collection ||= type.kind === 'array' || type.kind === 'map';
    if (field && hasOwnIdentity(type)) break;
    if (type.doc && !value.doc.includes(type.doc)) value.doc = `${value.doc}\n\n${type.doc}`.trim();
    value.attributes = merged(type.attributes, value.attributes);
    value.constraints = merged(type.constraints ?? NO_ATTRIBUTES, value.constraints);
  }
  return value;
}

export function editOf(before: Value, after: Value, label: string): ValueEdit {
  const reworded =
    before.doc === after.doc ? { before: '', after: '' } : changedSentences({ before: before.doc, after: after.doc });
  return { before, after, label, reworded };
}

export function hasOwnIdentity(type: SchemaType): boolean {
  return (type.kind === 'record' || type.kind === 'enum') && type.name !== '';
}

/** The type in the format's own word. */
export function typeWord({ type }: Value): string {
  return type.kind === 'scalar' ? type.name : type.kind;
}

export function familyOf({ type }: Value): string {
  return type.kind === 'scalar' ? type.family : type.kind;
}

export function saysTheSame(before: Value, after: Value): boolean {
  return before.doc === after.doc && differsOnlyInDoc(before, after);
}

export function differsOnlyInDoc(before: Value, after: Value): boolean {
  return (
    hasSameLabels(before, after) &&
    before.nullable === after.nullable &&
    before.collection === after.collection &&
    before.field?.default === after.field?.default &&
    before.field?.presence === after.field?.presence &&
    before.field?.number === after.field?.number &&
    typeWord(before) === typeWord(after)
  );
}

/** Apart from its doc, these are where a value's unit can be written. */
export function hasSameLabels(before: Value, after: Value): boolean {
  return (
    before.name === after.name &&
    before.logicalType === after.logicalType &&
    sameEntries(before.attributes, after.attributes) &&
    sameEntries(before.constraints, after.constraints)
  );
}

function wrappedBy(type: SchemaType): SchemaType | undefined {
  if (type.kind === 'array') return type.items;
  if (type.kind === 'map') return type.values;
  if (type.kind !== 'union') return undefined;
  const branches = type.branches.filter((branch) => !isNull(branch));
  return branches.length === 1 ? branches[0] : undefined;
}

function merged(inner: Attributes, outer: Attributes): Attributes {
  if (inner.size === 0) return outer;
  return outer.size === 0 ? inner : new Map([...inner, ...outer]);
}

function sameEntries(a: Attributes, b: Attributes): boolean {
  return a === b || (a.size === b.size && [...a].every(([key, value]) => b.get(key) === value));
}
