import { didYouMean } from '@/lib/domain/did-you-mean';
import { isJsonObject, ownMember, type JsonObject, type JsonValue } from '@/lib/domain/formats/json-text';
import { DEFINING, KEYWORDS, mapSchemas, REFERRING, type RawSchema } from './keywords';
import type { SchemaFile } from './subschema';

/** A schema, with the address against which its own `$id` is resolved. */
export interface Place {
  raw: RawSchema;
  file: SchemaFile;
  outerBase: string;
  name?: string | undefined;
  /** The nearest schema around it that has an address, which is what `#` means here. Itself, if left out. */
  resource?: Place | undefined;
}

interface FileIndex {
  /** By the address of each `$id` and anchor. */
  places: Map<string, Place>;
  references: { address: string; base: string }[];
}

/** Stands for wherever the schema's own text lies. Nothing is ever fetched. */
const DEFAULT_BASE = 'schema:/';
const HOLDS_DATA = new Set(['default', 'example', 'examples', 'enum', 'const']);

/** Finds what a `$ref` names, among a schema's text and its references. */
export class Addresses {
  private readonly indexes = new Map<SchemaFile, FileIndex>();
  private readonly roots = new Map<SchemaFile, Place>();
  private readonly byName = new Map<string, Place>();

  constructor(
    private readonly own: SchemaFile,
    references: readonly SchemaFile[],
  ) {
    const base = references.length > 0 ? baseWithin(own.root.json, own, DEFAULT_BASE) : DEFAULT_BASE;
    for (const file of references) {
      const given = file.reference?.name ?? '';
      const place = { raw: file.root.raw, file, outerBase: resolve(given, base), name: stemOf(given) };
      this.roots.set(file, place);
      this.byName.set(given, place).set(place.outerBase, place);
    }
  }

  rootOf(file: SchemaFile): Place {
    return this.roots.get(file) ?? { raw: file.root.raw, file, outerBase: DEFAULT_BASE };
  }

  /** The place that a reference names, or else a sentence that says what is missing. */
  find(reference: string, resource: Place): Place | string {
    const [address, fragment] = splitReference(reference);
    const document = address === '' ? resource : this.findResource(address, resource);
    if (!document) {
      const names = Array.from(this.roots.keys(), (file) => file.reference?.name ?? '');
      return `The reference "${address}" is missing.${didYouMean(address, names)}`;
    }
    if (fragment === '') return document;
    const found = fragment.startsWith('/') ? followPointer(document, fragment) : this.findAnchor(document, fragment);
    if (typeof found === 'object') return found;
    // The registry moves a top-level `definitions` to `$defs`.
    const moved = fragment.startsWith('/$defs/') && followPointer(document, fragment.replace('$defs', 'definitions'));
    return typeof moved === 'object' ? moved : `"${reference}" leads to no schema.${found ?? ''}`;
  }

  findAnchor({ raw, file, outerBase }: Place, anchor: string): Place | undefined {
    return this.indexOf(file).places.get(`${baseWithin(raw, file, outerBase)}#${anchor}`);
  }

  /** The other files that the schema's own text names anywhere, as it spells them. */
  needed(): string[] {
    const { places, references } = this.indexOf(this.own);
    const outside = references.filter(({ address, base }) => address !== '' && !places.has(resolve(address, base)));
    return [...new Set(outside.map(({ address }) => address))];
  }

  private findResource(address: string, { raw, file, outerBase }: Place): Place | undefined {
    const absolute = resolve(address, baseWithin(raw, file, outerBase));
    const found = this.indexOf(file).places.get(absolute) ?? this.byName.get(absolute) ?? this.byName.get(address);
    if (found) return found;
    const holder = [this.own, ...this.roots.keys()].find((each) => this.indexOf(each).places.has(absolute));
    return holder && this.indexOf(holder).places.get(absolute);
  }

  private indexOf(file: SchemaFile): FileIndex {
    const index = this.indexes.get(file) ?? buildIndex(this.rootOf(file));
    this.indexes.set(file, index);
    return index;
  }
}

/** The address against which the references within a schema are resolved. */
export function baseWithin(raw: RawSchema, file: SchemaFile, outerBase: string): string {
  const [address] = splitReference(idOf(raw, file));
  return address === '' ? outerBase : resolve(address, outerBase);
}

/** Whether a schema has an address of its own, so that `#` within it means this schema. */
export function isResource(json: JsonObject, file: SchemaFile): boolean {
  return /^[^#]/.test(idOf(json, file));
}

function idOf(raw: RawSchema, file: SchemaFile): string {
  if (typeof raw === 'boolean') return '';
  const isHidden = file.draft < 2019 && raw.$ref !== undefined && raw !== file.root.raw;
  const id = file.draft === 4 ? raw.id : raw.$id;
  return typeof id === 'string' && !isHidden ? id : '';
}

function buildIndex(root: Place): FileIndex {
  const { file } = root;
  const index: FileIndex = { places: new Map(), references: [] };
  function visit(json: JsonValue | undefined, outerBase: string, around?: Place, name?: string): void {
    if (!isJsonObject(json)) return;
    const base = baseWithin(json, file, outerBase);
    const place: Place = { raw: json, file, outerBase, name, resource: isResource(json, file) ? undefined : around };
    const resource = place.resource ?? place;
    if (isResource(json, file) && !index.places.has(base)) index.places.set(base, place);
    for (const anchor of [splitReference(idOf(json, file))[1], json.$anchor, json.$dynamicAnchor]) {
      if (typeof anchor === 'string' && anchor !== '') index.places.set(`${base}#${anchor}`, place);
    }
    for (const key of REFERRING) {
      const reference = json[key];
      if (typeof reference === 'string') index.references.push({ address: splitReference(reference)[0], base });
    }
    for (const [key, value] of Object.entries(json)) {
      if (DEFINING.includes(key) && isJsonObject(value)) {
        for (const [defined, definition] of Object.entries(value)) visit(definition, base, resource, defined);
      } else if (!HOLDS_DATA.has(key)) {
        // A pointer may lead into an unknown keyword, such as OpenAPI's `components`.
        mapSchemas(KEYWORDS.get(key)?.holds ?? 'schemas', value, (each) => visit(each, base, resource));
      }
    }
  }
  visit(root.raw, root.outerBase, undefined, root.name);
  return index;
}

/** Gives a hint where the pointer leads nowhere. */
function followPointer(document: Place, pointer: string): Place | string {
  const { file } = document;
  const steps = pointer.split('/').slice(1);
  let resource = document;
  let outerBase = document.outerBase;
  let value: JsonValue | undefined = document.raw;
  let step = '';
  for (const [depth, escaped] of steps.entries()) {
    step = escaped.replaceAll('~1', '/').replaceAll('~0', '~');
    if (isJsonObject(value)) {
      if (depth > 0 && isResource(value, file)) resource = { raw: value, file, outerBase };
      outerBase = baseWithin(value, file, outerBase);
      const member: JsonValue | undefined = ownMember(value, step);
      if (member === undefined) return didYouMean(step, Object.keys(value));
      value = member;
    } else value = Array.isArray(value) && /^\d+$/.test(step) ? value[Number(step)] : undefined;
  }
  if (typeof value !== 'boolean' && !isJsonObject(value)) return '';
  const isDefinition = ![steps.at(-1), steps.at(-2)].some((key) => KEYWORDS.has(key ?? ''));
  const name = DEFINING.includes(steps.at(-2) ?? '') || isDefinition ? step : undefined;
  return { raw: value, file, outerBase, name, resource };
}

function splitReference(reference: string): [address: string, fragment: string] {
  const hash = reference.indexOf('#');
  if (hash === -1) return [reference, ''];
  const fragment = reference.slice(hash + 1);
  try {
    return [reference.slice(0, hash), decodeURIComponent(fragment)];
  } catch {
    // A bare "%" is common in hand-written pointers.
    return [reference.slice(0, hash), fragment];
  }
}

function resolve(address: string, base: string): string {
  return URL.parse(address, base)?.href ?? address;
}

function stemOf(name: string): string {
  return name.slice(name.lastIndexOf('/') + 1).replace(/(\.schema)?\.json$/i, '');
}
