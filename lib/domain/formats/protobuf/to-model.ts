import { NO_ATTRIBUTES } from '@/lib/domain/schema/model';
import type { Annotated, EnumType, Field, NamedType, RecordType, SchemaModel } from '@/lib/domain/schema/model';
import type { SchemaType } from '@/lib/domain/schema/model';
import { dataOptions, defaultOf, mergedRanges, splitDoc, statedOptions } from './annotations';
import { flattenOptions } from './flatten-options';
import { mapEntryOf, type Enum, type FieldType, type LinkedField, type Message } from './linked';
import type { Named, ProtobufSchema } from './linked';
import type { Scope } from './scope';
import type { Declaration } from './syntax';

const NO_MESSAGE: RecordType = { kind: 'record', name: '', aliases: [], fields: [], attributes: NO_ATTRIBUTES };

export function toModel({ file, types, root }: Pick<ProtobufSchema, 'file' | 'types' | 'root'>): SchemaModel {
  const built = new Map<Named, NamedType>();
  const unfilled: [Message, Field[]][] = [];

  function named(type: Named): NamedType {
    const model = built.get(type) ?? (type.kind === 'enum' ? enumOf(type) : recordOf(type));
    built.set(type, model);
    return model;
  }

  function recordOf(message: Message): RecordType {
    const fields: Field[] = [];
    unfilled.push([message, fields]);
    const { comments, options, reserved } = message.node;
    const inherited = message === root ? dataOptions(file.node.options) : [];
    return {
      kind: 'record',
      ...identityOf(message),
      ...annotationsOf({ comments, options: [...inherited, ...options] }, message.scope),
      fields,
      reserved: mergedRanges(reserved),
    };
  }

  /** Records are made empty and filled here, so that a long chain of them needs no recursion. */
  function fill(): void {
    for (const [message, fields] of unfilled) {
      for (const field of message.byNumber.values()) fields.push(fieldOf(field, typeOf(field)));
    }
    unfilled.length = 0;
  }

  function typeOf(field: LinkedField): SchemaType {
    const one = (type: FieldType): SchemaType => (type.kind === 'scalar' ? type : named(type));
    const entry = mapEntryOf(field);
    if (entry)
      return { kind: 'map', keys: one(entry.key.type), values: one(entry.value.type), attributes: NO_ATTRIBUTES };
    const items = one(field.type);
    return field.cardinality === 'repeated' ? { kind: 'array', items, attributes: NO_ATTRIBUTES } : items;
  }

  const rootType = root ? named(root) : NO_MESSAGE;
  fill();
  const unreached = types.filter((type) => !built.has(type)).map(named);
  fill();
  return { root: rootType, unreached };
}

function fieldOf(field: LinkedField, type: SchemaType): Field {
  const { name, number, cardinality, node, scope } = field;
  const declared = defaultOf(field);
  const options = statedOptions(node).filter((option) => option.name[0] !== 'default');
  let presence: Field['presence'] = cardinality === 'repeated' ? 'implicit' : cardinality;
  if (presence === 'optional' && declared !== undefined) presence = 'defaulted';
  return {
    name,
    aliases: [],
    number,
    type,
    presence,
    default: declared,
    oneOf: node.oneof?.name,
    ...annotationsOf({ comments: node.comments, options }, scope),
  };
}

function enumOf(type: Enum): EnumType {
  const { node, scope, isClosed } = type;
  return {
    kind: 'enum',
    ...identityOf(type),
    ...annotationsOf(node, scope),
    symbols: node.values.map((value) => ({
      name: value.name,
      number: value.number,
      doc: annotationsOf(value, scope).doc,
    })),
    // An open enum keeps an unknown number as it is.
    fallback: isClosed ? node.values[0]?.name : undefined,
    reserved: mergedRanges(node.reserved),
  };
}

function identityOf({ name, file }: Named): Pick<NamedType, 'name' | 'aliases' | 'logicalType'> {
  return { name, aliases: [], logicalType: file.isBuiltIn ? name : undefined };
}

function annotationsOf({ comments, options }: Declaration, scope: Scope): Annotated {
  return splitDoc(comments, flattenOptions(options, scope));
}
