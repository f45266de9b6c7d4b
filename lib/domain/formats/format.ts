import type { SchemaModel } from '@/lib/domain/schema/model';

export const FORMAT_NAMES = ['AVRO', 'PROTOBUF', 'JSON'] as const;
export type FormatName = (typeof FORMAT_NAMES)[number];

export interface Source {
  schema: string;
  /** Everything that the schema needs at any depth, dependencies first. */
  references?: readonly { name: string; schema: string }[] | undefined;
}

export interface ParseOptions {
  /** The message that records hold, where a file may define several. The first by default. */
  root?: string | undefined;
}

/** A parsed schema. Each format keeps its own syntax tree in a subtype. */
export interface Schema {
  readonly format: FormatName;
  readonly source: Source;
  readonly model: SchemaModel;
}

export interface Pair<S = Schema> {
  reader: S;
  writer: S;
}

/** One reason for which the registry says no. */
export interface Refusal {
  /** The registry's own code, such as `TYPE_MISMATCH`. */
  code: string;
  path: string;
  message: string;
}

export interface RegistryAnswer {
  compatible: boolean;
  refusals: Refusal[];
  /** Why the registry would throw or refuse to parse. `compatible` is then the answer of the sound rules. */
  noVerdict?: string;
}

/** One way in which a real reader fails on, or loses, data that the writer may produce. */
export interface Breakage {
  /** The id of one of the format's `rules`. */
  rule: string;
  /** In the reader's names; empty for the root. */
  path: string;
  /** A clause that names the field and speaks of "the reader" and "the writer", with no full stop. */
  message: string;
  /** `fails` stops the whole record. `garbles` decodes it, with this field's value wrong or gone. */
  effect: 'fails' | 'garbles';
  /** Set where the cause is that the writer has no such field. */
  missingField?: true;
}

export type Counterexample =
  /** `record` is JSON text, as the format's codec takes it. */
  { found: true; record: string; error: string } | { found: false; why: string };

export interface RuleDescription {
  /** Published ids never change. */
  id: string;
  purpose: string;
}

export interface Format<S extends Schema = Schema> {
  readonly name: FormatName;
  /** With its dot. */
  readonly extension: string;
  /** The rules that its breakages cite. */
  readonly rules: readonly RuleDescription[];
  /** Where Confluent Schema Registry 8.3.1 departs from the sound rules. */
  readonly quirks: readonly RuleDescription[];
  /** As leniently as a registry reads a stored version. Throws `SchemaError`. */
  parse(source: Source, options?: ParseOptions): S;
  /** Why the registry would refuse this as a new version, whatever the mode: an invalid default, say. */
  proposalRefusals(schema: S): Refusal[];
  /** `registryAnswer(pair).compatible`, without the cost of explaining it. */
  registryAccepts(pair: Pair<S>): boolean;
  registryAnswer(pair: Pair<S>): RegistryAnswer;
  /** What happens to a real reader. None means readable. */
  breakages(pair: Pair<S>): Breakage[];
  /** Whether there are no breakages, for a format that can say so faster than it can list them. */
  readable?(pair: Pair<S>): boolean;
  counterexample(pair: Pair<S>, breakage: Breakage): Counterexample;
  /** One layout for every spelling of a schema, docs and comments included, for a text diff. It parses again. */
  print(schema: S): string;
  /**
   * Text that is equal for two schemas, references included, exactly when they say the same: it has docs, defaults,
   * aliases, logical types and attributes, and leaves out what registries and code generators rewrite or drop.
   */
  canonicalText(schema: S): string;
  /** The names of the imports or named types that this text uses and doesn't define. Throws `SchemaError`. */
  neededReferences(text: string): string[];
}
