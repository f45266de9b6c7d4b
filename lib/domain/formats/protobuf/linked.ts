import type { Schema } from '@/lib/domain/formats/format';
import type { Features } from './features';
import { WIRE, type Scalar, type WireType } from './scalars';
import type { Scope } from './scope';
import type { EnumNode, ExtendNode, FieldNode, FileNode, MessageNode } from './syntax';

export interface ProtobufSchema extends Schema {
  readonly file: LinkedFile;
  readonly references: readonly LinkedFile[];
  /** Every type of its own file, outer before inner, but for map entries. */
  readonly types: readonly Named[];
  /** None in a file without messages. */
  readonly root: Message | undefined;
  /** Set where the caller named the root, so that no record holds another message. */
  readonly isRootChosen: boolean;
}

/** A file or a message, with every type name in it resolved. */
export interface Container {
  scope: Scope;
  features: Features;
  types: Named[];
  extends: Extend[];
}

export interface LinkedFile extends Container {
  node: FileNode;
  /** The name that it is imported by; none for the schema's own file, or one that we ship. */
  reference: string | undefined;
  isBuiltIn: boolean;
}

interface NamedBase {
  /** The full name. */
  name: string;
  /** Without the package: `Outer.Inner`. */
  localName: string;
  file: LinkedFile;
  scope: Scope;
}

export interface Message extends NamedBase, Container {
  kind: 'message';
  node: MessageNode;
  fields: LinkedField[];
  /** What a decoder knows: extensions too, and of two fields with one number the last. */
  byNumber: Map<number, LinkedField>;
  /** Has `option map_entry = true`. */
  claimsEntry: boolean;
  /** Set on a map's entry. However it was spelt, a map is a repeated field of such a message. */
  entry?: MapEntry | undefined;
}

export interface MapEntry {
  key: LinkedField;
  value: LinkedField;
}

export interface Enum extends NamedBase {
  kind: 'enum';
  node: EnumNode;
  isClosed: boolean;
  /** By symbol. */
  numbers: ReadonlyMap<string, number>;
}

export type Named = Message | Enum;
export type FieldType = Scalar | Named;

export interface Extend {
  node: ExtendNode;
  extendee: Message | undefined;
  fields: LinkedField[];
}

export interface LinkedField {
  node: FieldNode;
  scope: Scope;
  /** An extension's is its full name in brackets, as in Protobuf's JSON. */
  name: string;
  number: number;
  type: FieldType;
  /** An `implicit` field is not written when it holds zero. */
  cardinality: 'required' | 'optional' | 'implicit' | 'repeated';
  isPacked: boolean;
  /** Written as a group. */
  isDelimited: boolean;
  checksUtf8: boolean;
  /** An enum's unknown numbers are set aside as unknown fields. */
  dropsUnknownNumbers: boolean;
}

export function mapEntryOf({ type }: LinkedField): MapEntry | undefined {
  return type.kind === 'message' ? type.entry : undefined;
}

/** Of one value, outside a packed list. */
export function wireTypeOf({ type, isDelimited }: LinkedField): WireType {
  if (type.kind === 'message') return isDelimited ? WIRE.group : WIRE.length;
  return type.kind === 'enum' ? WIRE.varint : type.wire;
}

/** The type as its author would write it, for a sentence. */
export function typeLabel(field: LinkedField): string {
  const { type } = field;
  const entry = mapEntryOf(field);
  if (entry) return `map<${typeLabel(entry.key)}, ${typeLabel(entry.value)}>`;
  const name = type.kind === 'scalar' ? type.name : type.localName;
  return `${field.cardinality === 'repeated' ? 'repeated ' : ''}${field.isDelimited ? 'group ' : ''}${name}`;
}
