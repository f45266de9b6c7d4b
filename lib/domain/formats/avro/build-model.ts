import { flattenAttributes } from '@/lib/domain/formats/flatten-attributes';
import { stringifyJson } from '@/lib/domain/formats/json-text';
import {
  NO_ATTRIBUTES,
  type Field,
  type ScalarType,
  type SchemaModel,
  type SchemaType,
} from '@/lib/domain/schema/model';
import { aliasNames, declaredDefault, docOf, fieldProperties, typeProperties } from './annotations';
import type { AvroField, AvroType, AvroUnion, PrimitiveKind } from './avro-type';

const SCALARS: Record<PrimitiveKind | 'fixed', Pick<ScalarType, 'family' | 'bits'>> = {
  null: { family: 'null' },
  boolean: { family: 'boolean' },
  int: { family: 'integer', bits: 32 },
  long: { family: 'integer', bits: 64 },
  float: { family: 'float', bits: 32 },
  double: { family: 'float', bits: 64 },
  bytes: { family: 'bytes' },
  string: { family: 'string' },
  fixed: { family: 'bytes' },
};
const MAP_KEYS: ScalarType = { kind: 'scalar', name: 'string', family: 'string', attributes: NO_ATTRIBUTES };

/** A record's fields are built when they are first read. */
export function buildModel(root: AvroType): SchemaModel {
  const built = new Map<AvroType, SchemaType>();

  function modelOf(type: AvroType): SchemaType {
    const model = built.get(type) ?? build(type);
    built.set(type, model);
    return model;
  }

  function build(type: AvroType): SchemaType {
    if (type.kind === 'union')
      return { kind: 'union', branches: type.branches.map(modelOf), attributes: NO_ATTRIBUTES };
    const notes = annotationsOf(type);
    switch (type.kind) {
      case 'record': {
        let fields: Field[] | undefined;
        return {
          kind: 'record',
          name: type.name.fullName,
          aliases: aliasNames(type),
          ...notes,
          get fields() {
            return (fields ??= type.fields.map(buildField));
          },
        };
      }
      case 'enum': {
        const symbols = type.symbols.map((name) => ({ name }));
        const { name, fallback } = type;
        return { kind: 'enum', name: name.fullName, aliases: aliasNames(type), symbols, fallback, ...notes };
      }
      case 'array':
        return { kind: 'array', items: modelOf(type.element), ...notes };
      case 'map':
        return { kind: 'map', keys: MAP_KEYS, values: modelOf(type.element), ...notes };
      default:
        return { kind: 'scalar', name: type.kind, ...SCALARS[type.kind], ...notes };
    }
  }

  function buildField(field: AvroField): Field {
    const value = declaredDefault(field);
    return {
      name: field.name,
      aliases: field.aliases,
      type: modelOf(field.type),
      presence: field.hasDefault ? 'defaulted' : 'required',
      default: value === undefined ? undefined : stringifyJson(value),
      doc: docOf(field),
      attributes: flattenAttributes(fieldProperties(field)),
    };
  }

  return { root: modelOf(root), unreached: [] };
}

function annotationsOf(
  type: Exclude<AvroType, AvroUnion>,
): Pick<SchemaType, 'doc' | 'attributes' | 'constraints' | 'logicalType'> {
  const attributes = new Map(flattenAttributes(typeProperties(type)));
  const take = (key: string): string | undefined => {
    const value = attributes.get(key);
    attributes.delete(key);
    return value;
  };
  const logicalType = take('logicalType');
  const constraints = new Map<string, string>();
  if (type.kind === 'fixed') {
    // To the model a fixed is a scalar, which has no name, yet a reader must match this one.
    constraints.set('name', type.name.fullName).set('size', String(type.size));
    if (type.aliases.length > 0) constraints.set('aliases', aliasNames(type).join(', '));
  }
  if (logicalType === 'decimal') {
    const precision = take('precision');
    if (precision !== undefined) constraints.set('precision', precision);
    constraints.set('scale', take('scale') ?? '0');
  }
  return {
    doc: docOf(type.declaration),
    attributes: attributes.size > 0 ? attributes : NO_ATTRIBUTES,
    constraints: constraints.size > 0 ? constraints : undefined,
    logicalType,
  };
}
