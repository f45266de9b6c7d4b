import {
  isJsonObject,
  TOO_DEEP,
  type JsonContainer,
  type JsonObject,
  type JsonText,
  type JsonValue,
} from '@/lib/domain/formats/json-text';
import { MAX_SCHEMA_DEPTH } from '@/lib/domain/schema/limits';
import type { SchemaError } from '@/lib/domain/schema/schema-error';
import {
  branchLabel,
  PRIMITIVE_KINDS,
  type AvroEnum,
  type AvroField,
  type AvroFixed,
  type AvroNamed,
  type AvroPrimitive,
  type AvroRecord,
  type AvroType,
  type AvroUnion,
  type Name,
} from './avro-type';

const BARE_PRIMITIVES = new Map<string, AvroPrimitive>(
  PRIMITIVE_KINDS.map((kind) => [kind, { kind, declaration: undefined }]),
);
const NONE: readonly never[] = [];
const NO_FIELDS: ReadonlyMap<string, AvroField> = new Map();
const SORT_ORDER = /^(ascending|descending|ignore)$/i;
const MAX_FIXED_SIZE = 2 ** 31 - 9;

export interface UnknownName {
  fullName: string;
  error: (problem: string) => SchemaError;
}

/** Reads the types of one text, adding those that it names to the ones that earlier texts named. */
export class TypeReader {
  unknownNames: UnknownName[] = [];
  /** Second definitions of a name, which are legal if they say the same as the first. */
  redefinitions: AvroNamed[] = [];
  /** Whether a record is used away from its definition, without which there is no cycle and no deeper nesting. */
  namesRecords = false;
  private depth = 0;

  constructor(
    private readonly text: JsonText,
    private readonly named: Map<string, AvroNamed>,
  ) {}

  read(): AvroType {
    const root = this.readType(this.text.value, '');
    if (this.unknownNames.length === 0) return root;
    // A name may be used before it is defined. By now, every definition is known.
    this.unknownNames = [];
    this.redefinitions = [];
    return this.readType(this.text.value, '');
  }

  private readType(
    json: JsonValue | undefined,
    space: string,
    parent?: JsonContainer,
    key?: string | number,
  ): AvroType {
    if (typeof json === 'string') return BARE_PRIMITIVES.get(json) ?? this.find(json, space, parent, key);
    if (Array.isArray(json)) return this.readUnion(json, space);
    if (!isJsonObject(json)) {
      const problem = json === undefined ? `"${key}" is missing` : `${json} is not a type`;
      throw this.text.error(json === null ? 'null is not a type: write "null", in quotes' : problem, parent, key);
    }
    const kind = this.requireText(json, 'type');
    switch (kind) {
      case 'record':
      case 'error':
        return this.readRecord(json, space);
      case 'enum':
        return this.define(this.readEnum(json, space));
      case 'fixed':
        return this.define(this.readFixed(json, space));
      case 'array':
      case 'map': {
        const member = kind === 'array' ? 'items' : 'values';
        this.descend(json);
        const element = this.readType(json[member], space, json, member);
        this.depth--;
        return { kind, element, declaration: { json, text: this.text }, shape: undefined };
      }
      default: {
        const primitive = BARE_PRIMITIVES.get(kind);
        if (!primitive) return this.find(kind, space, json, 'type');
        return { kind: primitive.kind, declaration: { json, text: this.text } };
      }
    }
  }

  private find(name: string, space: string, parent?: JsonContainer, key?: string | number): AvroType {
    const { fullName } = parseName(name, space);
    const found = this.named.get(fullName) ?? this.named.get(name);
    if (found?.kind === 'record') this.namesRecords = true;
    if (found) return found;
    this.unknownNames.push({ fullName, error: (problem) => this.text.error(problem, parent, key) });
    // A stand-in, so that reading goes on and finds every unknown name.
    const declaration = { json: {}, text: this.text };
    return { kind: 'fixed', name: parseName(name, space), aliases: NONE, declaration, shape: undefined, size: 0 };
  }

  private readUnion(json: JsonValue[], space: string): AvroUnion {
    const branches: AvroType[] = [];
    for (let index = 0; index < json.length; index++) {
      if (Array.isArray(json[index])) throw this.text.error("A union can't hold another union", json, index);
      branches.push(this.readType(json[index], space, json, index));
    }
    const labels = branches.map(branchLabel);
    const repeated = indexOfRepeat(labels);
    if (repeated !== -1) throw this.text.error(`The union holds ${labels[repeated]} twice`, json, repeated);
    return { kind: 'union', branches, shape: undefined };
  }

  private readRecord(json: JsonObject, space: string): AvroType {
    const name = this.readName(json, space);
    const list = json.fields;
    if (!Array.isArray(list)) throw this.text.error(`Record ${name.fullName} needs a list of "fields"`, json, 'fields');
    const blank: AvroRecord = {
      kind: 'record',
      name,
      aliases: this.readTypeAliases(json, name),
      declaration: { json, text: this.text },
      shape: undefined,
      fields: NONE,
      fieldsByName: NO_FIELDS,
    };
    const defined = this.define(blank);
    const record = defined.kind === 'record' && defined.declaration.json === json ? defined : blank;
    if (record !== defined) this.namesRecords = true;

    this.descend(json);
    const fields: AvroField[] = [];
    const fieldsByName = new Map<string, AvroField>();
    for (let index = 0; index < list.length; index++) {
      const field = this.readField(list, index, name.namespace);
      if (fieldsByName.set(field.name, field).size !== fields.push(field)) {
        throw this.text.error(`Record ${name.fullName} has two fields named "${field.name}"`, field.json, 'name');
      }
    }
    this.depth--;
    record.fields = fields;
    record.fieldsByName = fieldsByName;
    return defined;
  }

  private readField(list: JsonValue[], index: number, space: string): AvroField {
    const json = list[index];
    if (!isJsonObject(json)) throw this.text.error('A field must be an object with a "name" and a "type"', list, index);
    const name = this.requireText(json, 'name');
    if (json.order !== undefined && !(typeof json.order === 'string' && SORT_ORDER.test(json.order))) {
      throw this.text.error('"order" must be "ascending", "descending" or "ignore"', json, 'order');
    }
    return {
      name,
      aliases: json.aliases === undefined ? NONE : [...new Set(this.requireTexts(json, 'aliases'))],
      type: this.readType(json.type, space, json, 'type'),
      hasDefault: json.default !== undefined,
      json,
      text: this.text,
    };
  }

  private readEnum(json: JsonObject, space: string): AvroEnum {
    const name = this.readName(json, space);
    const symbols = this.requireTexts(json, 'symbols');
    const symbolSet = new Set(symbols);
    if (symbolSet.size < symbols.length) {
      const index = indexOfRepeat(symbols);
      throw this.text.error(`Enum ${name.fullName} lists "${symbols[index]}" twice`, symbols, index);
    }
    const fallback = typeof json.default === 'string' ? json.default : undefined;
    if (fallback !== undefined && !symbolSet.has(fallback)) {
      throw this.text.error(`The default "${fallback}" is not a symbol of enum ${name.fullName}`, json, 'default');
    }
    const aliases = this.readTypeAliases(json, name);
    return {
      kind: 'enum',
      name,
      aliases,
      declaration: { json, text: this.text },
      shape: undefined,
      symbols,
      symbolSet,
      fallback,
    };
  }

  private readFixed(json: JsonObject, space: string): AvroFixed {
    const name = this.readName(json, space);
    const size = json.size;
    if (typeof size !== 'number' || !Number.isInteger(size) || size < 0 || size > MAX_FIXED_SIZE) {
      throw this.text.error(`Fixed ${name.fullName} needs a "size" that is a whole number of bytes`, json, 'size');
    }
    const aliases = this.readTypeAliases(json, name);
    return { kind: 'fixed', name, aliases, declaration: { json, text: this.text }, shape: undefined, size };
  }

  /** Returns the first definition of the type's name. */
  private define(type: AvroNamed): AvroNamed {
    const first = this.named.get(type.name.fullName);
    if (!first) this.named.set(type.name.fullName, type);
    else if (first.declaration.json !== type.declaration.json) this.redefinitions.push(type);
    return first ?? type;
  }

  private readName(json: JsonObject, space: string): Name {
    const name = parseName(this.requireText(json, 'name'), typeof json.namespace === 'string' ? json.namespace : space);
    if (name.namespace === '' && BARE_PRIMITIVES.has(name.fullName)) {
      throw this.text.error(`A type can't take the name of the primitive "${name.fullName}"`, json, 'name');
    }
    return name;
  }

  private readTypeAliases(json: JsonObject, { namespace }: Name): readonly Name[] {
    if (json.aliases === undefined) return NONE;
    return this.requireTexts(json, 'aliases').map((alias) => parseName(alias, namespace));
  }

  private descend(json: JsonObject): void {
    if (++this.depth > MAX_SCHEMA_DEPTH) throw this.text.error(TOO_DEEP, json);
  }

  private requireText(json: JsonObject, key: 'name' | 'type'): string {
    const value = key === 'name' ? json.name : json.type;
    if (typeof value === 'string') return value;
    throw this.text.error(value === undefined ? `"${key}" is missing` : `"${key}" must be a string here`, json, key);
  }

  private requireTexts(json: JsonObject, key: string): string[] {
    const list = json[key];
    if (Array.isArray(list) && list.every((item) => typeof item === 'string')) return list;
    throw this.text.error(`"${key}" must be a list of strings`, json, key);
  }
}

function parseName(name: string, space: string): Name {
  const shortName = name.includes('.') ? name.slice(name.lastIndexOf('.') + 1) : name;
  const namespace = shortName === name ? space : name.slice(0, -shortName.length - 1);
  return { fullName: namespace === '' ? shortName : `${namespace}.${shortName}`, shortName, namespace };
}

function indexOfRepeat(items: readonly string[]): number {
  // Nearly every union is a pair, and a set costs more than the rest of reading it.
  if (items.length === 2) return items[0] === items[1] ? 1 : -1;
  const seen = new Set<string>();
  return items.findIndex((item, index) => seen.add(item).size <= index);
}
