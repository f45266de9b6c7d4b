import { Ajv2020, type AnySchema, type ValidateFunction } from 'ajv/dist/2020.js';
import { Failure } from '@/lib/domain/failure';
import type { JsonValue } from '@/lib/domain/formats/json-text';
import { KEYWORDS, mapSchemas, REFERRING, type RawSchema } from './keywords';
import { matchesRegex } from './patterns';
import { hasUnevaluated } from './reader/clauses';
import { enforcedFormatOf, hasFormat } from './reader/string-formats';
import type { Subschema } from './subschema';

interface CompiledValidator {
  validate: ValidateFunction;
  /** False where it has keywords that ajv 8 gets wrong: `unevaluated*`, and `contains` beside a tuple. */
  isReliable: boolean;
}

const RESPELT = new Set<string>([...REFERRING, 'items', 'prefixItems', 'additionalItems', 'format']);

/** Takes the place of `RegExp`, which a hostile pattern would hang. */
const boundedRegExp = Object.assign(
  (pattern: string) => ({
    // ajv tells its patterns apart by this.
    toString: () => pattern,
    test(text: string): boolean {
      const matches = matchesRegex(pattern, text);
      if (matches === undefined)
        throw new Failure('bad-input', `The pattern ${pattern} is not valid, or takes too long to try.`);
      return matches;
    },
  }),
  { code: 'boundedRegExp' },
);

/** ajv takes one draft at a time and finds references its own way, so it gets one file in 2020-12's spelling. */
export function compileValidator(root: Subschema): CompiledValidator {
  const options = {
    strict: false,
    meta: false,
    validateSchema: false,
    ownProperties: true,
    inlineRefs: false,
    multipleOfPrecision: 9,
  };
  const ajv = new Ajv2020({ ...options, code: { regExp: boundedRegExp } });
  const defined = new Set([root]);
  let isReliable = true;

  function respell(schema: Subschema): AnySchema {
    if (typeof schema.raw === 'boolean') return schema.raw;
    const { keywords, targets, tuple } = schema;
    if (hasUnevaluated(schema) || (keywords.contains !== undefined && tuple.prefix.length > 0)) isReliable = false;
    const json: Record<string, unknown> = {};
    for (const [key, value] of Object.entries<JsonValue | undefined>(keywords)) {
      if (!RESPELT.has(key))
        json[key] = mapSchemas(KEYWORDS.get(key)?.holds, value, (raw) => respell(schema.child(raw as RawSchema)));
    }
    if (tuple.prefix.length > 0) json.prefixItems = tuple.prefix.map(respell);
    if (tuple.rest) json.items = respell(tuple.rest);
    for (const [flag, bound] of [
      ['exclusiveMinimum', 'minimum'],
      ['exclusiveMaximum', 'maximum'],
    ] as const) {
      if (typeof keywords[flag] === 'boolean') json[flag] = keywords[flag] ? keywords[bound] : undefined;
    }
    const format = enforcedFormatOf(schema);
    if (format !== undefined)
      ajv.addFormat((json.format = format), (text: string) => hasFormat(format, text) !== false);
    // ajv passes over a property of this name, and refuses an empty enum.
    const proto = Object.getOwnPropertyDescriptor(json.properties ?? {}, '__proto__');
    if (proto)
      json.patternProperties = { ...(json.patternProperties as object), '^__proto__$': proto.value as unknown };
    if (keywords.enum?.length === 0) return false;

    const referred = REFERRING.flatMap((key) => (key in keywords && targets?.[key]) || []);
    for (const target of referred) defined.add(target);
    if (referred.length > 0)
      json.allOf = [...referred.map(({ id }) => ({ $ref: `#/$defs/${id}` })), ...((json.allOf ?? []) as AnySchema[])];
    return json;
  }

  const $defs: Record<number, AnySchema> = {};
  for (const schema of defined) $defs[schema.id] = respell(schema);
  return { validate: ajv.compile({ $ref: `#/$defs/${root.id}`, $defs }), isReliable };
}
