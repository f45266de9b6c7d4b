import { didYouMean } from '@/lib/domain/did-you-mean';
import {
  isJsonObject,
  TOO_DEEP,
  type JsonContainer,
  type JsonObject,
  type JsonValue,
} from '@/lib/domain/formats/json-text';
import { MAX_SCHEMA_DEPTH } from '@/lib/domain/schema/limits';
import { baseWithin, isResource, type Addresses, type Place } from './addresses';
import { isKnownIn, KEYWORDS, TYPE_NAMES, type Holding, type REFERRING } from './keywords';
import { whyUnloadable } from './registry/unloadable';
import type { SchemaFile, Subschema } from './subschema';

type Referring = (typeof REFERRING)[number];

const EXPECTED: Record<Holding, string> = {
  schema: 'a schema',
  schemas: 'a list of schemas',
  'schema map': 'an object of schemas',
  'schema or schemas': 'a schema, or a list of them',
  dependencies: 'an object of schemas, or of lists of names',
  count: 'a whole number',
  number: 'a number',
  step: 'a number above 0',
  'number or flag': 'a number',
  text: 'a string',
  flag: 'true or false',
  names: 'a list of names',
  'name lists': 'an object of lists of names',
  types: 'the name of a type, or a list of them',
  values: 'a list',
  value: 'a value',
};
const IS_TYPE = new Set<JsonValue | undefined>(TYPE_NAMES);

/** Checks the keywords of all that a schema reaches, and gives each reference its target. */
export class Linker {
  /** The root and everything that a reference leads to. */
  readonly reached = new Set<Subschema>();
  /** Why the registry could not load what has been linked. */
  unloadable: string | undefined;
  private readonly waiting: Place[] = [];
  private readonly found = new Map<JsonValue, Map<string, Place>>();

  constructor(
    private readonly addresses: Addresses,
    private readonly own: SchemaFile,
  ) {}

  /** Throws `SchemaError`. */
  link(start: Place): void {
    this.reach(start);
    for (let place = this.waiting.pop(); place; place = this.waiting.pop()) {
      const { raw, file, outerBase, resource } = place;
      if (typeof raw === 'boolean') continue;
      this.checkKeywords(raw, resource && !isResource(raw, file) ? resource : { raw, file, outerBase }, 0);
    }
  }

  private reach(place: Place): Subschema {
    const subschema = place.file.at(place.raw);
    if (typeof place.raw !== 'boolean') subschema.name ??= place.name;
    if (!this.reached.has(subschema)) this.waiting.push(place);
    this.reached.add(subschema);
    return subschema;
  }

  private checkSchema(
    value: JsonValue | undefined,
    within: JsonContainer,
    key: string | number,
    resource: Place,
    depth: number,
  ): void {
    const { file } = resource;
    if (typeof value === 'boolean') return;
    if (!isJsonObject(value)) {
      throw file.text.error(
        `${typeof key === 'number' ? 'This' : `"${key}"`} must be a schema: an object, true or false`,
        within,
        key,
      );
    }
    if (depth >= MAX_SCHEMA_DEPTH + 1) throw file.text.error(TOO_DEEP, value);
    const hasId = (value.$id !== undefined || value.id !== undefined) && isResource(value, file);
    const outerBase = hasId && baseWithin(resource.raw, file, resource.outerBase);
    this.checkKeywords(value, outerBase ? { raw: value, file, outerBase } : resource, depth);
  }

  private checkKeywords(json: JsonObject, resource: Place, depth: number): void {
    const { file } = resource;
    const { draft, registryDraft } = file;
    const hidesOthers = draft < 2019 && registryDraft < 2019 && json.$ref !== undefined;
    for (const key in json) {
      const facts = KEYWORDS.get(key);
      if (!facts || (hidesOthers && key !== '$ref')) continue;
      if (!isKnownIn(draft, facts) && !isKnownIn(registryDraft, facts)) continue;
      const value = json[key];
      // A value within a value is a level. So is a combinator, but for the first around each value.
      const inner = facts.family ? Math.floor(depth) + 1 : depth + (Number.isInteger(depth) ? 0.5 : 1);
      if (!this.holds(facts.holds, json, key, resource, inner)) {
        throw file.text.error(`"${key}" must be ${EXPECTED[facts.holds]}`, json, key);
      }
      if (facts.holds === 'text' && key.startsWith('$')) this.follow(json, key as Referring, resource);
      else if (facts.family) this.unloadable ??= whyUnloadable(key, value, registryDraft);
    }
  }

  private holds(holding: Holding, json: JsonObject, key: string, resource: Place, depth: number): boolean {
    const value = json[key];
    switch (holding) {
      case 'types':
        if (!Array.isArray(value)) return IS_TYPE.has(value) || refuseType(value, json, key, resource.file);
        return value.every((type, index) => IS_TYPE.has(type) || refuseType(type, value, index, resource.file));
      case 'schema map':
      case 'dependencies':
        if (!isJsonObject(value)) return false;
        for (const name in value) {
          const member = value[name];
          if (holding === 'schema map' || !isNames(member)) this.checkSchema(member, value, name, resource, depth);
        }
        return true;
      case 'schema':
      case 'schemas':
      case 'schema or schemas':
        if (holding === (Array.isArray(value) ? 'schema' : 'schemas')) return false;
        if (!Array.isArray(value)) this.checkSchema(value, json, key, resource, depth);
        else value.forEach((each, index) => this.checkSchema(each, value, index, resource, depth));
        return true;
      default:
        return holdsPlain(holding, value);
    }
  }

  private follow(json: JsonObject, key: Referring, resource: Place): void {
    const reference = json[key] as string;
    const known = this.found.get(resource.raw) ?? new Map<string, Place>();
    const place = known.get(reference) ?? this.addresses.find(reference, resource);
    if (typeof place === 'string') throw resource.file.text.error(place, json, key);
    this.found.set(resource.raw, known.set(reference, place));
    const source = resource.file.at(json);
    source.targets = { ...source.targets, [key]: this.reach(this.outermost(key, reference, place) ?? place) };
  }

  /** A dynamic reference goes to the schema's own text, where that has the same anchor. */
  private outermost(key: Referring, reference: string, { raw }: Place): Place | undefined {
    if (key === '$ref' || typeof raw === 'boolean') return undefined;
    const root = this.addresses.rootOf(this.own);
    if (key === '$recursiveRef') return raw.$recursiveAnchor && this.own.root.json.$recursiveAnchor ? root : undefined;
    const anchor = reference.slice(reference.indexOf('#') + 1);
    const outer = raw.$dynamicAnchor === anchor ? this.addresses.findAnchor(root, anchor) : undefined;
    return isJsonObject(outer?.raw) && outer.raw.$dynamicAnchor === anchor ? outer : undefined;
  }
}

function holdsPlain(holding: Holding, value: JsonValue | undefined): boolean {
  switch (holding) {
    case 'count':
      return Number.isInteger(value);
    case 'number':
      return typeof value === 'number';
    case 'step':
      return typeof value === 'number' && value > 0;
    case 'number or flag':
      return typeof value === 'number' || typeof value === 'boolean';
    case 'text':
      return typeof value === 'string';
    case 'flag':
      return typeof value === 'boolean';
    case 'names':
      return isNames(value);
    case 'name lists':
      return isJsonObject(value) && Object.values(value).every(isNames);
    case 'values':
      return Array.isArray(value);
    default:
      return true;
  }
}

function isNames(value: JsonValue | undefined): boolean {
  return Array.isArray(value) && value.every((name) => typeof name === 'string');
}

function refuseType(type: JsonValue | undefined, within: JsonContainer, key: string | number, file: SchemaFile): false {
  if (typeof type !== 'string') return false;
  throw file.text.error(`There is no type "${type}".${didYouMean(type, TYPE_NAMES)}`, within, key);
}
