import type { JsonObject, JsonValue } from '@/lib/domain/formats/json-text';

export type Draft = 4 | 6 | 7 | 2019 | 2020;

export const TYPE_NAMES = ['null', 'boolean', 'string', 'integer', 'number', 'array', 'object'] as const;
export type TypeName = (typeof TYPE_NAMES)[number];

/** The types that have keywords of their own. An integer takes a number's. */
export type Family = 'string' | 'number' | 'array' | 'object';

export type RawSchema = boolean | JsonObject;

/** What each keyword may hold. A parsed schema's known keywords have been checked against it. */
interface Held {
  schema: RawSchema;
  schemas: RawSchema[];
  'schema map': Record<string, RawSchema>;
  'schema or schemas': RawSchema | RawSchema[];
  dependencies: Record<string, RawSchema | string[]>;
  count: number;
  number: number;
  step: number;
  'number or flag': number | boolean;
  text: string;
  flag: boolean;
  names: string[];
  'name lists': Record<string, string[]>;
  types: TypeName | TypeName[];
  values: JsonValue[];
  value: JsonValue;
}
export type Holding = keyof Held;

interface KeywordFacts {
  holds: Holding;
  family?: Family;
  since?: Draft;
  until?: Draft;
}

/** The keywords that decide whether a value is valid. */
const ASSERTIONS = {
  type: { holds: 'types' },
  enum: { holds: 'values' },
  const: { holds: 'value', since: 6 },
  format: { holds: 'text', family: 'string' },
  pattern: { holds: 'text', family: 'string' },
  minLength: { holds: 'count', family: 'string' },
  maxLength: { holds: 'count', family: 'string' },
  minimum: { holds: 'number', family: 'number' },
  exclusiveMinimum: { holds: 'number or flag', family: 'number' },
  maximum: { holds: 'number', family: 'number' },
  exclusiveMaximum: { holds: 'number or flag', family: 'number' },
  multipleOf: { holds: 'step', family: 'number' },
  // The registry's deserializer reads 2019-09 as 2020-12, so both kinds of tuple count there.
  prefixItems: { holds: 'schemas', family: 'array', since: 2019 },
  items: { holds: 'schema or schemas', family: 'array' },
  additionalItems: { holds: 'schema', family: 'array', until: 2019 },
  unevaluatedItems: { holds: 'schema', family: 'array', since: 2019 },
  contains: { holds: 'schema', family: 'array', since: 6 },
  minContains: { holds: 'count', family: 'array', since: 2019 },
  maxContains: { holds: 'count', family: 'array', since: 2019 },
  minItems: { holds: 'count', family: 'array' },
  maxItems: { holds: 'count', family: 'array' },
  uniqueItems: { holds: 'flag', family: 'array' },
  properties: { holds: 'schema map', family: 'object' },
  required: { holds: 'names', family: 'object' },
  patternProperties: { holds: 'schema map', family: 'object' },
  additionalProperties: { holds: 'schema', family: 'object' },
  unevaluatedProperties: { holds: 'schema', family: 'object', since: 2019 },
  propertyNames: { holds: 'schema', family: 'object', since: 6 },
  minProperties: { holds: 'count', family: 'object' },
  maxProperties: { holds: 'count', family: 'object' },
  dependencies: { holds: 'dependencies', family: 'object', until: 7 },
  dependentRequired: { holds: 'name lists', family: 'object', since: 2019 },
  dependentSchemas: { holds: 'schema map', family: 'object', since: 2019 },
  $ref: { holds: 'text' },
  $dynamicRef: { holds: 'text', since: 2019 },
  $recursiveRef: { holds: 'text', since: 2019, until: 2019 },
  allOf: { holds: 'schemas' },
  anyOf: { holds: 'schemas' },
  oneOf: { holds: 'schemas' },
  not: { holds: 'schema' },
  if: { holds: 'schema', since: 7 },
  then: { holds: 'schema', since: 7 },
  else: { holds: 'schema', since: 7 },
} as const satisfies Record<string, KeywordFacts>;

export type Keyword = keyof typeof ASSERTIONS;
export type Keywords = { [Name in Keyword]?: Held[(typeof ASSERTIONS)[Name]['holds']] };

/** In the order in which a schema is printed. */
export const KEYWORDS: ReadonlyMap<string, KeywordFacts> = new Map(Object.entries(ASSERTIONS));

export const REFERRING = ['$ref', '$dynamicRef', '$recursiveRef'] as const;
export const DEFINING: readonly string[] = ['$defs', 'definitions'];

export function isKnownIn(draft: Draft, { since = 4, until = 2020 }: KeywordFacts): boolean {
  return since <= draft && draft <= until;
}

export function familyOf(type: TypeName): Exclude<TypeName, 'integer'> {
  return type === 'integer' ? 'number' : type;
}

const DRAFT_ADDRESSES = new Map<string, Draft>([
  ['schema', 4],
  ['draft-04/schema', 4],
  ['draft-06/schema', 6],
  ['draft-07/schema', 7],
  ['draft/2019-09/schema', 2019],
  ['draft/2020-12/schema', 2020],
]);

export function draftNamedBy(address: JsonValue | undefined): Draft | undefined {
  if (typeof address !== 'string') return undefined;
  return DRAFT_ADDRESSES.get(/^https?:\/\/json-schema\.org\/(.*?)#?$/.exec(address)?.[1] ?? '');
}

/** A keyword's value with each schema in it replaced. */
export function mapSchemas<Value, Mapped>(
  holds: Holding | undefined,
  value: Value,
  map: (schema: Value) => Mapped,
): Value | Mapped | Mapped[] | Record<string, Value | Mapped> {
  if (holds === 'schema' || holds === 'schemas' || holds === 'schema or schemas') {
    return Array.isArray(value) ? (value as Value[]).map((each) => map(each)) : map(value);
  }
  const isMap = holds === 'schema map' || holds === 'dependencies';
  if (!isMap || typeof value !== 'object' || value === null || Array.isArray(value)) return value;
  const members = Object.entries(value as Record<string, Value>);
  return Object.fromEntries(members.map(([name, each]) => [name, Array.isArray(each) ? each : map(each)]));
}
