/**
 * The one form that every format parses to. It is a graph: a named type is one object wherever it is used, so it may
 * hold cycles, and a walk must remember what it has seen. Formats may build any part of it lazily.
 */
export interface SchemaModel {
  readonly root: SchemaType;
  /** Named types of the schema's own text that the root doesn't reach, such as a Protobuf file's other messages. */
  readonly unreached: readonly NamedType[];
}

export type SchemaType = ScalarType | RecordType | EnumType | ArrayType | MapType | UnionType;
export type NamedType = RecordType | EnumType;

/**
 * Custom attributes and options. A string stands as it is and any other value as JSON text. Nested objects are
 * flattened with dots: `connect.parameters.scale`.
 */
export type Attributes = ReadonlyMap<string, string>;

export interface Annotated {
  /** A doc, description or comment. */
  readonly doc?: string | undefined;
  readonly attributes: Attributes;
}

interface TypeBase extends Annotated {
  /** Limits on the value, by the format's own keyword: `maxLength`, `pattern`, `size`, `precision`, `scale`. */
  readonly constraints?: Attributes | undefined;
  /** An Avro logical type, a JSON Schema `format`, or the full name of a Protobuf well-known type. */
  readonly logicalType?: string | undefined;
}

export interface ScalarType extends TypeBase {
  readonly kind: 'scalar';
  readonly family: 'null' | 'boolean' | 'integer' | 'float' | 'string' | 'bytes' | 'any' | 'never';
  /** The format's own word: `long`, `sint32`, `number`, `fixed`. */
  readonly name: string;
  /** Left out where the format sets no width. */
  readonly bits?: 32 | 64 | undefined;
  readonly unsigned?: boolean | undefined;
  /** Set only where the format has several for one family. */
  readonly encoding?: 'varint' | 'zigzag' | 'fixed' | undefined;
}

export interface RecordType extends TypeBase {
  readonly kind: 'record';
  /** The full name; empty for an anonymous type. */
  readonly name: string;
  readonly aliases: readonly string[];
  readonly fields: readonly Field[];
  readonly reserved?: Reserved | undefined;
}

export interface EnumType extends TypeBase {
  readonly kind: 'enum';
  /** The full name; empty for an anonymous type. */
  readonly name: string;
  readonly aliases: readonly string[];
  readonly symbols: readonly EnumSymbol[];
  /** The symbol that a reader puts, in silence, in place of one that it doesn't know. */
  readonly fallback?: string | undefined;
  readonly reserved?: Reserved | undefined;
}

export interface EnumSymbol {
  readonly name: string;
  /** Set where the number, not the name, is the symbol's identity. */
  readonly number?: number | undefined;
  readonly doc?: string | undefined;
}

export interface ArrayType extends TypeBase {
  readonly kind: 'array';
  readonly items: SchemaType;
}

export interface MapType extends TypeBase {
  readonly kind: 'map';
  readonly keys: SchemaType;
  readonly values: SchemaType;
}

export interface UnionType extends TypeBase {
  readonly kind: 'union';
  readonly branches: readonly SchemaType[];
}

export interface Reserved {
  /** Inclusive ranges. */
  readonly numbers: readonly (readonly [from: number, to: number])[];
  readonly names: readonly string[];
}

export interface Field extends Annotated {
  readonly name: string;
  readonly aliases: readonly string[];
  /** Set where the number, not the name, is the field's identity. */
  readonly number?: number | undefined;
  readonly type: SchemaType;
  /**
   * What a reader does when the writer has no such field: fails (`required`), puts in the declared default
   * (`defaulted`), puts in the type's zero value (`implicit`), or sees that it is absent (`optional`).
   */
  readonly presence: 'required' | 'defaulted' | 'implicit' | 'optional';
  /** The declared default as JSON text, which keeps a 64-bit number's digits. */
  readonly default?: string | undefined;
  /** The name of a set of fields of which at most one is present. */
  readonly oneOf?: string | undefined;
  /** The name of the shared definition from which its annotations come, in whole or in part. */
  readonly definedBy?: string | undefined;
}

export const NO_ATTRIBUTES: Attributes = new Map();
