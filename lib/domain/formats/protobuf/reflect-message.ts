import protobufjs, { type IEnum, type IField, type IMapField, type IType, type Type } from 'protobufjs/light.js';
import { MAX_SCHEMA_DEPTH } from '@/lib/domain/schema/limits';
import { mapEntryOf, type LinkedField, type Message } from './linked';

const PRESENCE = { required: 'LEGACY_REQUIRED', optional: 'EXPLICIT', implicit: 'IMPLICIT' } as const;

// Its own limit of 100 is below the depth of schema that we accept.
protobufjs.util.recursionLimit = protobufjs.Reader.recursionLimit = MAX_SCHEMA_DEPTH + 2;

const reflected = new WeakMap<Message, Type>();

/** protobufjs has no room for a field called `__proto__`, nor for two of one name, so it knows them with a prefix. */
export function reflectedName({ number, name }: LinkedField): string {
  return `f${number}_${name}`;
}

export function problemInSchemaNames(problem: string): string {
  return problem.replace(/^missing required 'f\d+_(.*)'$/, 'Message missing required field: $1');
}

/** A message as protobufjs encodes and decodes it. Features say on each field what its file's syntax implied. */
export function reflectMessage(root: Message): Type {
  const known = reflected.get(root);
  if (known) return known;
  const names = new Map([[root, 'M0']]);
  const nested: Record<string, IType | IEnum> = {};
  let enums = 0;

  function typeName({ type, dropsUnknownNumbers }: LinkedField): string {
    if (type.kind === 'scalar') return type.name;
    if (type.kind === 'message') {
      const name = names.get(type) ?? `M${names.size}`;
      names.set(type, name);
      return name;
    }
    if (!dropsUnknownNumbers) return 'int32';
    const name = `E${enums++}`;
    const values = Object.fromEntries(type.node.values.map(({ number }) => [`V${number}`, number]));
    nested[name] = { edition: '2023', values, options: { features: { enum_type: 'CLOSED' } } };
    return name;
  }

  function describe(field: LinkedField): IField | IMapField {
    const { number: id, cardinality } = field;
    const entry = mapEntryOf(field);
    const features = {
      field_presence: cardinality === 'repeated' ? undefined : PRESENCE[cardinality],
      repeated_field_encoding: field.isPacked ? 'PACKED' : 'EXPANDED',
      message_encoding: field.isDelimited ? 'DELIMITED' : 'LENGTH_PREFIXED',
      utf8_validation: field.checksUtf8 ? 'VERIFY' : 'NONE',
    };
    if (entry) return { id, keyType: entry.key.type.name, type: typeName(entry.value), options: { features } };
    return {
      id,
      type: typeName(field),
      options: { features },
      ...(cardinality === 'repeated' && { rule: 'repeated' }),
    };
  }

  for (const [message, name] of names) {
    const type: Required<Pick<IType, 'edition' | 'fields' | 'oneofs'>> = { edition: '2023', fields: {}, oneofs: {} };
    for (const field of message.byNumber.values()) {
      type.fields[reflectedName(field)] = describe(field);
      if (field.node.oneof)
        (type.oneofs[`o${field.node.oneof.name}`] ??= { oneof: [] }).oneof.push(reflectedName(field));
    }
    nested[name] = type;
  }
  const type = protobufjs.Root.fromJSON({ nested }).lookupType('M0');
  reflected.set(root, type);
  return type;
}
