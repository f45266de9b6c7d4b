import { stringifyJson, type ExactJson } from '@/lib/domain/formats/json-text';
import {
  NO_ATTRIBUTES,
  type Annotated,
  type EnumSymbol,
  type Field,
  type NamedType,
  type ScalarType,
  type SchemaModel,
  type SchemaType,
} from '@/lib/domain/schema/model';
import { annotationsOf, constraintsOf, defaultOf, hasOwnRules } from './annotations';
import { declaredFields, type DeclaredField } from './declared-fields';
import { familyOf, KEYWORDS, REFERRING, type TypeName } from './keywords';
import { outlineOf, type Outline } from './outline';
import { withIncluded, type Subschema } from './subschema';

const UNANNOTATED: Annotated = { attributes: NO_ATTRIBUTES };
const FAMILIES = { null: 'null', boolean: 'boolean', string: 'string', integer: 'integer', number: 'float' } as const;
/** Keywords that the structure of every type shows. */
const STRUCTURAL = new Set([...REFERRING, 'allOf', 'type', 'enum', 'const', 'format', 'properties', 'required']);
/** Merges can multiply in a recursive schema. Past this many, a value is shown as its first schema has it. */
const MAX_MERGES = 20_000;

/** Fields, items and branches are built when they are first read. */
export function buildModel(root: Subschema, unused: readonly Subschema[]): SchemaModel {
  const builder = new ModelBuilder();
  const unreached = unused.map((definition) => builder.typeOf([definition]));
  return { root: builder.typeOf([root]), unreached: [...new Set(unreached.filter(isNamed))] };
}

function isNamed(type: SchemaType): type is NamedType {
  return (type.kind === 'record' || type.kind === 'enum') && type.name !== '';
}

function scalar(name: string, family: ScalarType['family']): ScalarType {
  return { kind: 'scalar', name, family, attributes: NO_ATTRIBUTES };
}

/** Adds a member that is worked out on first use, which lets a type hold itself. */
function withLazy<Base extends object, Key extends string, Value>(
  base: Base,
  key: Key,
  build: () => Value,
): Base & Record<Key, Value> {
  let value: Value | undefined;
  return Object.defineProperty(base, key, { enumerable: true, get: () => (value ??= build()) }) as Base &
    Record<Key, Value>;
}

/** The schemas that apply to one value. */
interface Site {
  schemas: readonly Subschema[];
  /** Those of a union of which this is a branch. Their annotations are the union's. */
  around?: readonly Subschema[];
  /** Those whose `anyOf` or `oneOf` has been chosen from. */
  decided?: readonly Subschema[];
}

class ModelBuilder {
  private readonly built = new Map<string, SchemaType>();
  private merges = 0;

  typeOf(schemas: readonly Subschema[]): SchemaType {
    return this.resolve({ schemas }, false).type;
  }

  /** A field takes all the annotations that are not a named type's, so moving its schema to `$defs` changes nothing. */
  private resolve(
    { schemas, around = [], decided = [] }: Site,
    isField: boolean,
  ): { type: SchemaType; notes: Subschema[] } {
    const own = withIncluded(this.merges > MAX_MERGES ? schemas.slice(0, 1) : schemas);
    const parts = [...new Set([...own, ...around])].filter(hasOwnRules);
    const outline = outlineOf(parts, decided);
    const definition = outline.canBeNamed ? definitionOf(own, parts) : undefined;
    const ofDefinition = new Set(definition ? withIncluded([definition]) : []);
    const ofType = definition ? [...ofDefinition] : isField ? [] : own;

    const key = [parts, ofType, decided.filter((part) => parts.includes(part))]
      .map((list) => list.map(({ id }) => id).join())
      .join(' ');
    let type = this.built.get(key);
    if (!type) {
      if (schemas.length > 1 || around.length > 0) this.merges++;
      this.built.set(key, (type = this.build(outline, annotationsOf(ofType), definition?.name ?? '')));
    }
    return { type, notes: own.filter((part) => !ofDefinition.has(part)) };
  }

  private build(outline: Outline, notes: Annotated, name: string): SchemaType {
    const { parts, types, choice } = outline;
    if (choice) {
      const { holder, keyword, branches } = choice;
      const decided = [...outline.decided, holder];
      const constraints = keyword === 'oneOf' ? new Map([['oneOf', oneOfInWords(branches)]]) : undefined;
      const typeOfBranch = (branch: Subschema) =>
        this.resolve({ schemas: [branch], around: parts, decided }, false).type;
      return unionOf(() => branches.map(typeOfBranch), { ...notes, constraints });
    }
    if (outline.values) return enumOf(outline, outline.values, notes, name);
    if (!types) return { ...scalar('any', 'any'), ...notes, ...limitsOf(outline) };
    const [first, second] = types;
    if (!first) return { ...scalar('never', 'never'), ...notes };
    if (!second) return this.buildOfType(first, outline, notes, name);
    // A nullable record keeps its name, and so its annotations.
    const notesOf = (type: TypeName) => (name !== '' && type === 'object' ? notes : UNANNOTATED);
    const branches = types.map((type) => this.buildOfType(type, outline, notesOf(type), name));
    return { kind: 'union', branches, ...(name === '' ? notes : UNANNOTATED) };
  }

  private buildOfType(type: TypeName, outline: Outline, notes: Annotated, name: string): SchemaType {
    const { parts } = outline;
    if (type === 'array') {
      const tuples = parts.map(({ tuple }) => tuple);
      const rest = tuples.flatMap((tuple) => tuple.rest ?? []);
      const prefix = tuples.flatMap((tuple) => tuple.prefix);
      const base = { kind: 'array' as const, ...notes, ...limitsOf(outline, type, prefix.length > 0 ? [] : ['items']) };
      return withLazy(base, 'items', () => (prefix.length > 0 ? this.anyOf([...prefix, ...rest]) : this.typeOf(rest)));
    }
    if (type !== 'object') return { ...scalar(type, FAMILIES[type]), ...notes, ...limitsOf(outline, type) };
    const { mapValues } = outline;
    if (mapValues.length > 0) {
      const hasPatterns = parts.some(({ keywords }) => keywords.patternProperties);
      const limits = limitsOf(outline, type, hasPatterns ? [] : ['additionalProperties']);
      const base = { kind: 'map' as const, keys: scalar('string', 'string'), ...notes, ...limits };
      return withLazy(base, 'values', () => (hasPatterns ? this.anyOf(mapValues) : this.typeOf(mapValues)));
    }
    const base = { kind: 'record' as const, name, aliases: [], ...notes, ...limitsOf(outline, type) };
    return withLazy(base, 'fields', () => declaredFields(outline).map((field) => this.buildField(field)));
  }

  private buildField({ name, isRequired, always, sometimes }: DeclaredField): Field {
    // Where branches of the record each describe the value, it is one of those.
    const [only, other] = sometimes;
    const { type, notes } = this.resolve({ schemas: only && !other ? [...always, only] : always }, true);
    const fallback = defaultOf(withIncluded([...always, ...sometimes]));
    const alternatives = () =>
      sometimes.map((each) => this.resolve({ schemas: [each], around: withIncluded(always) }, false).type);
    return {
      name,
      aliases: [],
      type: other ? unionOf(alternatives, UNANNOTATED) : type,
      presence: isRequired ? 'required' : fallback === undefined ? 'optional' : 'defaulted',
      default: fallback,
      definedBy: notes.findLast((part) => part.name !== undefined)?.name,
      ...annotationsOf(notes),
    };
  }

  private anyOf(schemas: readonly Subschema[]): SchemaType {
    const possible = schemas.filter(({ raw }) => raw !== false);
    return possible.length === 1
      ? this.typeOf(possible)
      : unionOf(() => possible.map((each) => this.typeOf([each])), UNANNOTATED);
  }
}

/** The definition that has all the rules, if the value is no more than a use of it. */
function definitionOf(own: readonly Subschema[], parts: readonly Subschema[]): Subschema | undefined {
  const candidate = own.slice(0, own.findIndex(hasOwnRules) + 1).find(({ name }) => name !== undefined);
  const within = new Set(candidate ? withIncluded([candidate]) : []);
  return parts.every((part) => within.has(part)) ? candidate : undefined;
}

/** A union shows null once, however many branches have it, yet a `oneOf` refuses a null that two of them take. */
function oneOfInWords(branches: readonly Subschema[]): string {
  const nullable = branches.filter((branch) => outlineOf(withIncluded([branch]), []).types?.includes('null'));
  return `exactly one branch${nullable.length > 1 ? `, and null is in ${nullable.length}` : ''}`;
}

const listedBranches = new WeakMap<SchemaType, () => SchemaType[]>();

/** A bare union within a union gives up its branches, so that the outer one shows whether it is nullable. */
function unionOf(list: () => SchemaType[], notes: Annotated & Pick<SchemaType, 'constraints'>): SchemaType {
  const union: SchemaType = withLazy({ kind: 'union' as const, ...notes }, 'branches', () => {
    const isBare = (type: SchemaType) =>
      type.kind === 'union' && !type.doc && type.attributes.size === 0 && !type.constraints;
    const found = new Set(list());
    for (const type of found) {
      if (type.kind === 'union' && isBare(type))
        for (const branch of listedBranches.get(type)?.() ?? type.branches) found.add(branch);
    }
    return [...found].filter((type) => !isBare(type));
  });
  listedBranches.set(union, list);
  return union;
}

function enumOf(outline: Outline, values: NonNullable<Outline['values']>, notes: Annotated, name: string): SchemaType {
  const symbols = new Map<string, EnumSymbol>();
  const textOf = (value: ExactJson) => (typeof value === 'string' ? value : stringifyJson(value));
  for (const { value, doc } of values) if (value !== null) symbols.set(textOf(value), { name: textOf(value), doc });
  const isNullable = values.some(({ value }) => value === null);
  if (symbols.size === 0) return { ...(isNullable ? scalar('null', 'null') : scalar('never', 'never')), ...notes };

  const { constraints = [], logicalType } = limitsOf(outline);
  const isText = values.every(({ value }) => value === null || typeof value === 'string');
  // Symbols are text, so this is what tells 1 from "1".
  const all = new Map([...constraints, ...(isText ? [] : [['type', outline.types?.join(' or ') ?? 'any'] as const])]);
  const limits = { constraints: all.size > 0 ? all : undefined, logicalType };
  const type: SchemaType = { kind: 'enum', name, aliases: [], symbols: [...symbols.values()], ...notes, ...limits };
  return isNullable ? { kind: 'union', branches: [type, scalar('null', 'null')], ...UNANNOTATED } : type;
}

/** The constraints and format of one of an outline's types, or of all. */
function limitsOf(
  outline: Outline,
  type?: TypeName,
  shown: readonly string[] = [],
): Pick<SchemaType, 'constraints' | 'logicalType'> {
  const { parts, decided, types, isTypeStated } = outline;
  if (type === 'null' && types?.length !== 1) return {};
  const found = constraintsOf(parts, (keyword, part) => {
    const family = KEYWORDS.get(keyword)?.family;
    if (STRUCTURAL.has(keyword) || shown.includes(keyword)) return false;
    if (decided.includes(part) && keyword === (part.keywords.oneOf ? 'oneOf' : 'anyOf')) return false;
    return !family || !type || family === familyOf(type);
  });
  // Without `type`, its keywords say what it is meant to be, yet a value of any other type passes too.
  const constraints = type && !isTypeStated ? new Map([...(found ?? []), ['type', 'any']]) : found;
  const hasFormat = type === undefined || type === 'string' || !types?.includes('string');
  const format = parts.find(({ keywords }) => keywords.format !== undefined)?.keywords.format;
  return { constraints, logicalType: hasFormat ? format : undefined };
}
