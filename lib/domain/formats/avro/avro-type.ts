import type { JsonObject, JsonText } from '@/lib/domain/formats/json-text';

export const PRIMITIVE_KINDS = ['null', 'boolean', 'int', 'long', 'float', 'double', 'bytes', 'string'] as const;
export type PrimitiveKind = (typeof PRIMITIVE_KINDS)[number];

/** Avro's syntax tree, with names resolved. Docs, defaults and attributes stay in the JSON until they are wanted. */
export type AvroType = AvroPrimitive | AvroNamed | AvroCollection | AvroUnion;
export type AvroNamed = AvroRecord | AvroEnum | AvroFixed;

export interface Declaration {
  readonly json: JsonObject;
  readonly text: JsonText;
}

/** Stands for all the types that are alike in everything that a compatibility check looks at. */
export interface Shape {
  readonly id: number;
}

interface Shaped {
  /** Undefined until it is worked out, and null for a type that reaches a cycle. */
  shape: Shape | null | undefined;
}

export interface AvroPrimitive {
  readonly kind: PrimitiveKind;
  readonly shape?: undefined;
  /** Left out where the type is a bare word. */
  readonly declaration: Declaration | undefined;
}

export interface Name {
  readonly fullName: string;
  readonly shortName: string;
  /** Empty for none. */
  readonly namespace: string;
}

interface NamedBase extends Shaped {
  readonly name: Name;
  readonly aliases: readonly Name[];
  readonly declaration: Declaration;
}

export interface AvroRecord extends NamedBase {
  readonly kind: 'record';
  fields: readonly AvroField[];
  fieldsByName: ReadonlyMap<string, AvroField>;
}

export interface AvroField extends Declaration {
  readonly name: string;
  readonly aliases: readonly string[];
  readonly type: AvroType;
  readonly hasDefault: boolean;
}

export interface AvroEnum extends NamedBase {
  readonly kind: 'enum';
  readonly symbols: readonly string[];
  readonly symbolSet: ReadonlySet<string>;
  readonly fallback: string | undefined;
}

export interface AvroFixed extends NamedBase {
  readonly kind: 'fixed';
  readonly size: number;
}

export interface AvroCollection extends Shaped {
  readonly kind: 'array' | 'map';
  readonly element: AvroType;
  readonly declaration: Declaration;
}

export interface AvroUnion extends Shaped {
  readonly kind: 'union';
  readonly branches: readonly AvroType[];
}

export function isNamed(type: AvroType): type is AvroNamed {
  return type.kind === 'record' || type.kind === 'enum' || type.kind === 'fixed';
}

export function isPrimitive(type: AvroType): type is AvroPrimitive {
  return !('shape' in type);
}

export function isCollection(type: AvroType): type is AvroCollection {
  return type.kind === 'array' || type.kind === 'map';
}

export function childrenOf(type: AvroType): readonly AvroType[] {
  if (type.kind === 'record') return type.fields.map((field) => field.type);
  if (type.kind === 'union') return type.branches;
  return isCollection(type) ? [type.element] : [];
}

/** What tells a union's branches apart, and names one in Avro's JSON encoding. */
export function branchLabel(type: AvroType): string {
  return isNamed(type) ? type.name.fullName : type.kind;
}

const MAX_LISTED = 6;

export function listSome(items: readonly string[]): string {
  const rest = items.length - MAX_LISTED;
  return items.slice(0, MAX_LISTED).join(', ') + (rest > 0 ? ` and ${rest} more` : '');
}

/** A type in a few words, for a message. */
export function describeType(type: AvroType): string {
  if (type.kind === 'union') return `[${listSome(type.branches.map(branchLabel))}]`;
  if (isCollection(type)) return `${type.kind} of ${describeType(type.element)}`;
  return isNamed(type) ? `${type.kind} ${type.name.fullName}` : type.kind;
}
