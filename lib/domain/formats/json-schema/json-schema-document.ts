import type { Schema, Source } from '@/lib/domain/formats/format';
import { isJsonObject } from '@/lib/domain/formats/json-text';
import type { SchemaModel } from '@/lib/domain/schema/model';
import { SchemaError } from '@/lib/domain/schema/schema-error';
import { Addresses, type Place } from './addresses';
import { buildModel } from './build-model';
import { DEFINING } from './keywords';
import { Linker } from './linker';
import { SchemaFile, type Subschema } from './subschema';

export class JsonSchemaDocument implements Schema {
  readonly format = 'JSON';
  readonly root: Subschema;
  /** The root, and everything that a reference leads to from it. */
  readonly reached: ReadonlySet<Subschema>;
  /** Why the registry would refuse to load it. */
  readonly unloadable: string | undefined;
  private readonly addresses: Addresses;
  private builtModel: SchemaModel | undefined;

  /** Throws `SchemaError`. */
  constructor(readonly source: Source) {
    const own = new SchemaFile(source.schema);
    const references = (source.references ?? []).map(({ name, schema }) => new SchemaFile(schema, { name, of: own }));
    this.addresses = new Addresses(own, references);
    const linker = new Linker(this.addresses, own);
    linker.link(this.addresses.rootOf(own));
    this.root = own.root;
    this.reached = linker.reached;
    this.unloadable = linker.unloadable;
  }

  get model(): SchemaModel {
    return (this.builtModel ??= buildModel(this.root, this.unusedDefinitions()));
  }

  /** A registry stores a schema whose unused definitions are broken, so those give none and no error. */
  private unusedDefinitions(): Subschema[] {
    const { file, json } = this.root;
    const resource = this.addresses.rootOf(file);
    const places = DEFINING.flatMap((key) => (isJsonObject(json[key]) ? Object.entries(json[key]) : [])).flatMap(
      ([name, raw]): Place[] =>
        isJsonObject(raw) && !this.reached.has(file.at(raw)) ? [{ ...resource, raw, name, resource }] : [],
    );
    try {
      const linker = new Linker(this.addresses, file);
      for (const place of places) linker.link(place);
    } catch (error) {
      if (error instanceof SchemaError) return [];
      throw error;
    }
    return places.map(({ raw }) => file.at(raw));
  }
}

export function neededReferences(text: string): string[] {
  return new Addresses(new SchemaFile(text), []).needed();
}
