import type { Field, ScalarType, SchemaModel, SchemaType } from '@/lib/domain/schema/model';

export type Json = Record<string, unknown>;

const JSON_TYPES: Partial<Record<ScalarType['family'], string>> = {
  null: 'null',
  boolean: 'boolean',
  integer: 'integer',
  float: 'number',
  string: 'string',
  bytes: 'string',
};
/** The official parser takes these keys for its own, wherever they stand. */
const RESERVED_KEYS = ['$ref', '$id', '__proto__'];
const LIMITS = /^(?:(?:exclusiveM|m)(?:in|ax)imum|m(?:in|ax)(?:Length|Items))$/;

/**
 * A schema of any format in AsyncAPI's own schema language, which every AsyncAPI tool reads without a plug-in.
 * `define` is given each record, and any other type that is used twice, and answers with a reference to it.
 */
export function payloadSchema({ root }: SchemaModel, define: (name: string, schema: Json) => Json): Json {
  const references = new Map<SchemaType, Json>();
  const inlined = new Set<SchemaType>();
  const waiting: [SchemaType, Json][] = [];

  function use(type: SchemaType): Json {
    const isSmall =
      type.kind === 'scalar' || (type.kind === 'union' && type.branches.every(({ kind }) => kind === 'scalar'));
    if (isSmall || (type.kind !== 'record' && !inlined.has(type))) {
      inlined.add(type);
      return bodyOf(type);
    }
    let reference = references.get(type);
    if (!reference) {
      const body = {};
      reference = define(('aliases' in type && type.name) || type.kind, body);
      references.set(type, reference);
      waiting.push([type, body]);
    }
    return reference;
  }

  function bodyOf(type: SchemaType): Json {
    const limits = [...(type.constraints ?? [])].filter(
      ([key, text]) => LIMITS.test(key) && Number.isFinite(Number(text)),
    );
    return {
      ...shapeOf(type),
      ...Object.fromEntries(limits.map(([key, text]) => [key, Number(text)])),
      ...(type.logicalType && { format: type.logicalType }),
      ...(type.doc && { description: type.doc }),
    };
  }

  function shapeOf(type: SchemaType): Json {
    switch (type.kind) {
      case 'scalar':
        return scalarShape(type);
      case 'enum':
        // An anonymous enum is JSON Schema's, whose values need not be strings.
        return type.name === '' || type.symbols.length === 0
          ? { 'x-symbols': type.symbols.map(({ name }) => name) }
          : { type: 'string', enum: [...new Set(type.symbols.map(({ name }) => name))] };
      case 'array':
        return { type: 'array', items: use(type.items) };
      case 'map':
        return { type: 'object', additionalProperties: use(type.values) };
      case 'union':
        return type.branches.length === 0 ? { not: {} } : { anyOf: type.branches.map(use) };
      case 'record': {
        const required = type.fields.filter(({ presence }) => presence === 'required').map(({ name }) => name);
        const [properties, patternProperties]: [Json, Json] = [{}, {}];
        for (const field of type.fields) {
          if (RESERVED_KEYS.includes(field.name))
            patternProperties[`^${field.name.replace('$', '\\$')}$`] = propertyOf(field);
          else properties[field.name] = propertyOf(field);
        }
        const hasReserved = Object.keys(patternProperties).length > 0;
        return {
          type: 'object',
          properties,
          ...(hasReserved && { patternProperties }),
          ...(required.length > 0 && { required: [...new Set(required)] }),
        };
      }
    }
  }

  function propertyOf(field: Field): Json {
    const schema = use(field.type);
    const notes = {
      ...(field.doc && { description: field.doc }),
      ...(field.default && { 'x-default': field.default }),
    };
    return '$ref' in schema && Object.keys(notes).length > 0 ? { allOf: [schema], ...notes } : { ...schema, ...notes };
  }

  const payload = use(root);
  for (const [type, body] of waiting) Object.assign(body, bodyOf(type));
  return payload;
}

function scalarShape({ family, bits }: ScalarType): Json {
  if (family === 'never') return { not: {} };
  const type = JSON_TYPES[family];
  const format =
    family === 'bytes' ? 'binary' : bits && (family === 'integer' ? `int${bits}` : bits === 32 ? 'float' : 'double');
  return { ...(type && { type }), ...(format && { format }) };
}
