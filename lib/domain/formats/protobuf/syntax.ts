/** A file as it was written, from text or from a descriptor. Type names are not yet resolved. */
export interface FileNode extends Body {
  syntax: 'proto2' | 'proto3' | 'editions';
  edition?: string | undefined;
  package: string;
  imports: ImportNode[];
  services: ServiceNode[];
  /** Empty for a descriptor. */
  text: string;
}

export interface Commented {
  /** Leading, then trailing, each with its markers. */
  comments: string[];
}

export interface Declaration extends Commented {
  options: OptionNode[];
}

export interface Body extends Declaration {
  types: TypeNode[];
  extends: ExtendNode[];
}

export type TypeNode = MessageNode | EnumNode;

interface ImportNode {
  path: string;
  modifier?: string | undefined;
}

export interface MessageNode extends Body {
  kind: 'message';
  name: string;
  visibility?: string | undefined;
  isGroup: boolean;
  /** Members of oneofs among them. */
  fields: FieldNode[];
  oneofs: OneofNode[];
  reserved: RangesNode[];
  extensionRanges: RangesNode[];
}

export interface OneofNode extends Declaration {
  name: string;
}

export type Label = 'optional' | 'required' | 'repeated';

export interface FieldNode extends Declaration {
  name: string;
  number: number;
  label?: Label | undefined;
  /** For `map<K, V>`, V. */
  typeName: string;
  keyTypeName?: string | undefined;
  /** Declares its type as a group. Another field of that type is an ordinary message. */
  isGroup?: boolean;
  oneof?: OneofNode | undefined;
  /** Of the type's name, in the file's text. */
  offset: number;
}

export interface EnumNode extends Declaration {
  kind: 'enum';
  name: string;
  visibility?: string | undefined;
  values: EnumValueNode[];
  reserved: RangesNode[];
}

export interface EnumValueNode extends Declaration {
  name: string;
  number: number;
}

export interface RangesNode extends Declaration {
  /** Inclusive. */
  ranges: [from: number, to: number][];
  names: string[];
}

export interface ExtendNode extends Commented {
  extendee: string;
  fields: FieldNode[];
}

export interface ServiceNode extends Declaration {
  name: string;
  methods: MethodNode[];
}

export interface MethodNode extends Declaration {
  name: string;
  /** With `stream ` before it, where it streams. */
  request: string;
  response: string;
}

export interface OptionNode {
  /** An extension's name keeps its parentheses: `['(confluent.field_meta)', 'doc']`. */
  name: string[];
  value: OptionValue;
}

export type OptionValue =
  /** A number, a boolean or an enum's symbol. */
  | { kind: 'word'; text: string }
  | { kind: 'string'; bytes: Uint8Array }
  | { kind: 'message'; entries: OptionNode[] }
  | { kind: 'list'; items: OptionValue[] };

export const MAX_FIELD_NUMBER = 2 ** 29 - 1;
export const MAX_ENUM_NUMBER = 2 ** 31 - 1;

function emptyBody(): Body {
  return { comments: [], options: [], types: [], extends: [] };
}

export function emptyFile(text = ''): FileNode {
  return { syntax: 'proto2', package: '', imports: [], services: [], text, ...emptyBody() };
}

export function emptyMessage(name: string): MessageNode {
  return {
    kind: 'message',
    name,
    isGroup: false,
    fields: [],
    oneofs: [],
    reserved: [],
    extensionRanges: [],
    ...emptyBody(),
  };
}

export function emptyEnum(name: string): EnumNode {
  return { kind: 'enum', name, values: [], reserved: [], comments: [], options: [] };
}
