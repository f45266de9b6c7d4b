import { didYouMean } from '@/lib/domain/did-you-mean';
import type { Schema, Source } from '@/lib/domain/formats/format';
import { JsonText } from '@/lib/domain/formats/json-text';
import { MAX_SCHEMA_DEPTH } from '@/lib/domain/schema/limits';
import type { SchemaModel } from '@/lib/domain/schema/model';
import { childrenOf, isCollection, PRIMITIVE_KINDS, type AvroNamed, type AvroType } from './avro-type';
import { buildModel } from './build-model';
import { definitionText } from './print-types';
import { TypeReader } from './type-reader';

/** Names can chain types far deeper than a text nests them. This is about as deep as Java's own library can go. */
const MAX_CHAIN = MAX_SCHEMA_DEPTH * 5;

export class AvroSchema implements Schema {
  readonly format = 'AVRO';
  readonly text: JsonText;
  readonly root: AvroType;
  /** By full name, in order of definition, those of references included. */
  readonly named = new Map<string, AvroNamed>();
  /** How many of the registry's checks it has been in. */
  checks = 0;
  /** Whether the root reaches a type that holds itself. */
  isRecursive = false;
  private namesRecords = false;
  private builtModel: SchemaModel | undefined;

  /** Throws `SchemaError`. */
  constructor(readonly source: Source) {
    for (const { name, schema } of source.references ?? []) this.read(readText(schema, name));
    this.text = readText(source.schema);
    this.root = this.read(this.text);
    if (this.namesRecords) this.followNames();
  }

  get model(): SchemaModel {
    return (this.builtModel ??= buildModel(this.root));
  }

  private read(text: JsonText): AvroType {
    const reader = new TypeReader(text, this.named);
    const root = reader.read();
    this.namesRecords ||= reader.namesRecords;
    const [unknown] = reader.unknownNames;
    if (unknown) {
      const hint = this.suggestType(unknown.fullName);
      throw unknown.error(`Type "${unknown.fullName}" is defined neither here nor in a reference.${hint}`);
    }
    for (const again of reader.redefinitions) {
      const first = this.named.get(again.name.fullName);
      if (first && definitionText(first) !== definitionText(again)) {
        throw text.error(`Type ${again.name.fullName} is defined twice, in different ways`, again.declaration.json);
      }
    }
    return root;
  }

  private suggestType(fullName: string): string {
    const typed = fullName.slice(fullName.lastIndexOf('.') + 1);
    if (typed === '') return '';
    const names = Array.from(this.named.values(), ({ name }) => name);
    const elsewhere = names.find(({ shortName }) => shortName === typed);
    if (elsewhere) return ` Did you mean "${elsewhere.fullName}"?`;
    // A capital marks a named type, however near its few letters are to a primitive's.
    const primitives = PRIMITIVE_KINDS.filter((kind) => /^[a-z]/.test(typed) || kind === typed.toLowerCase());
    return didYouMean(typed, [...primitives, ...names.map(({ shortName }) => shortName)]);
  }

  /** Finds cycles, and refuses a chain that would overflow the stack of whoever walks it. */
  private followNames(): void {
    const IN_PROGRESS = -1;
    const heights = new Map<AvroType, number>();
    const heightOf = (type: AvroType, depth: number): number => {
      if (type.kind !== 'record' && type.kind !== 'union' && !isCollection(type)) return 0;
      let height = type.kind === 'record' ? heights.get(type) : undefined;
      if (height === IN_PROGRESS) {
        this.isRecursive = true;
        return 0;
      }
      const own = type.kind === 'union' ? 0 : 1;
      if (depth + (height ?? own) > MAX_CHAIN) {
        throw this.text.error(`The schema's named types hold one another more than ${MAX_CHAIN} levels deep`);
      }
      if (height !== undefined) return height;
      if (type.kind === 'record') heights.set(type, IN_PROGRESS);
      height = own;
      for (const child of childrenOf(type)) height = Math.max(height, own + heightOf(child, depth + own));
      if (type.kind === 'record') heights.set(type, height);
      return height;
    };
    heightOf(this.root, 0);
  }
}

export function neededReferences(text: string): string[] {
  const reader = new TypeReader(readText(text), new Map());
  reader.read();
  return [...new Set(reader.unknownNames.map(({ fullName }) => fullName))];
}

function readText(text: string, reference?: string): JsonText {
  return new JsonText(text, { reference, allowComments: true });
}
