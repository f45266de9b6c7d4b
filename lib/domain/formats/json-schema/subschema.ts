import { isJsonObject, JsonText, type ExactJson, type JsonObject } from '@/lib/domain/formats/json-text';
import { draftNamedBy, isKnownIn, KEYWORDS, type Draft, type Keywords, type RawSchema, REFERRING } from './keywords';
import type { RegistryNode } from './registry/registry-node';

interface Tuple {
  prefix: readonly Subschema[];
  rest: Subschema | undefined;
}

const NO_KEYWORDS: JsonObject = {};
let lastId = 0;

/** A number that nothing else in this process has, for the keys of caches. */
export function nextId(): number {
  return ++lastId;
}

/** A schema's own text, or one of its references. */
export class SchemaFile {
  readonly text: JsonText;
  readonly root: Subschema;
  /** The draft by which a validator reads it. */
  readonly draft: Draft;
  /** The registry reads every file by the draft of the schema's own text. */
  readonly registryDraft: Draft;
  private readonly subschemas = new Map<RawSchema, Subschema>();

  /** Throws `SchemaError`. */
  constructor(
    readonly content: string,
    readonly reference?: { name: string; of: SchemaFile },
  ) {
    this.text = new JsonText(content, { reference: reference?.name });
    const { value } = this.text;
    if (typeof value !== 'boolean' && !isJsonObject(value)) {
      throw this.text.error('A JSON Schema must be an object, true or false');
    }
    this.root = this.at(value);
    this.draft = draftNamedBy(this.root.json.$schema) ?? reference?.of.draft ?? 7;
    this.registryDraft = reference?.of.draft ?? this.draft;
  }

  at(raw: RawSchema): Subschema {
    let subschema = this.subschemas.get(raw);
    if (!subschema) this.subschemas.set(raw, (subschema = new Subschema(raw, this)));
    return subschema;
  }
}

/** One schema object, or boolean, within a file. */
export class Subschema {
  readonly id = nextId();
  /** Empty for a boolean. */
  readonly json: JsonObject;
  /** Where its references lead. */
  targets: Partial<Record<(typeof REFERRING)[number], Subschema>> | undefined;
  /** Set for a definition or a referenced file. */
  name: string | undefined;
  /** What the registry makes of it, once that has been asked. */
  node: RegistryNode | undefined;
  private known: Keywords | undefined;
  private knownTuple: Tuple | undefined;

  constructor(
    readonly raw: RawSchema,
    readonly file: SchemaFile,
  ) {
    this.json = typeof raw === 'boolean' ? NO_KEYWORDS : raw;
  }

  /** The keywords that a validator of its draft applies. Before 2019-09, `$ref` hides those beside it. */
  get keywords(): Keywords {
    if (this.known) return this.known;
    const { json, file } = this;
    if (json.$ref !== undefined && file.draft < 2019) return (this.known = { $ref: json.$ref } as Keywords);
    const known: JsonObject = {};
    for (const key in json) {
      const facts = KEYWORDS.get(key);
      if (facts && isKnownIn(file.draft, facts)) known[key] = json[key];
    }
    return (this.known = known as Keywords);
  }

  /** The schemas that apply to the same value through a reference or `allOf`. */
  get included(): Subschema[] {
    const { keywords, targets } = this;
    const referred = targets ? REFERRING.flatMap((key) => (key in keywords && targets[key]) || []) : [];
    return keywords.allOf ? [...referred, ...this.children(keywords.allOf)] : referred;
  }

  child(raw: RawSchema): Subschema;
  child(raw: RawSchema | undefined): Subschema | undefined;
  child(raw: RawSchema | undefined): Subschema | undefined {
    return raw === undefined ? undefined : this.file.at(raw);
  }

  /** A made-up schema in the same file, for which every keyword counts. */
  sibling(keywords: Keywords): Subschema {
    const made = new Subschema(keywords, this.file);
    made.known = keywords;
    return made;
  }

  children(raws: readonly RawSchema[] = []): Subschema[] {
    return raws.map((raw) => this.file.at(raw));
  }

  exact(key: string): ExactJson {
    return this.file.text.exact(this.json, key);
  }

  /** What `enum` and `const` allow between them, if either is there. */
  get values(): ExactJson[] | undefined {
    const { keywords } = this;
    const listed = keywords.enum && (this.exact('enum') as ExactJson[]);
    if (keywords.const === undefined) return listed;
    const only = this.exact('const');
    return listed?.some((value) => JSON.stringify(value) === JSON.stringify(only)) === false ? [] : [only];
  }

  /** An array's leading positions, and its other items, however the draft spells them. */
  get tuple(): Tuple {
    const { prefixItems, items, additionalItems } = this.keywords;
    return (this.knownTuple ??= Array.isArray(items)
      ? { prefix: this.children(items), rest: this.child(additionalItems) }
      : { prefix: this.children(prefixItems), rest: this.child(items) });
  }
}

/** These schemas and all that they include, each once, the including ones first. */
export function withIncluded(schemas: readonly Subschema[]): Subschema[] {
  const found = new Set<Subschema>();
  const stack = schemas.toReversed();
  for (let next = stack.pop(); next; next = stack.pop()) {
    if (found.has(next)) continue;
    found.add(next);
    for (const included of next.included.reverse()) stack.push(included);
  }
  return [...found];
}
