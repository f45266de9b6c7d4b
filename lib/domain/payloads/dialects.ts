import { codecs } from '@/lib/domain/formats/codecs';
import type { FormatName, Pair, Schema } from '@/lib/domain/formats/format';
import { parseSchema } from '@/lib/domain/formats/formats';
import type { ProtobufSchema } from '@/lib/domain/formats/protobuf/linked';
import { readMessageIndexes, writeMessageIndexes } from '@/lib/domain/formats/protobuf/message-indexes';
import { relayProtobuf } from '@/lib/domain/formats/protobuf/protobuf-codec';
import { remembered } from '@/lib/domain/remembered';
import { memoize } from '@/lib/domain/verdict/memoize';

/** What differs between the formats' records, beyond their codecs. */
interface Dialect<S extends Schema = Schema> {
  /** In the JSON form, a union's value is an object whose one key names the branch. */
  namesBranches: boolean;
  /** What a serializer writes between the schema id and the body. */
  preamble(schema: S): Uint8Array;
  /** The body behind that preamble, and the schema with the record's own type as its root. */
  open(schema: S, bytes: Uint8Array): { schema: Schema; body: Uint8Array; base?: string | undefined };
  /** The schema with this type as its root. Nothing where it has no such type. */
  rooted(schema: S, name: string): Schema | undefined;
  /** What a service writes that decodes a record and passes it on. */
  relay(pair: Pair<S>, body: Uint8Array): Uint8Array;
}

const ONE_ROOT: Omit<Dialect, 'namesBranches'> = {
  preamble: () => new Uint8Array(),
  open: (schema, body) => ({ schema, body }),
  rooted: (schema) => schema,
  relay(pair, body) {
    const codec = codecs[pair.reader.format];
    return codec.encode(pair.reader, codec.decode(pair, body));
  },
};

const rootsOf = remembered((schema: ProtobufSchema) =>
  memoize((root: string) => parseSchema(schema.format, schema.source, { root })),
);

function withMessage(schema: ProtobufSchema, name: string): Schema | undefined {
  if (schema.root?.name === name) return schema;
  const isThere = schema.types.some((type) => type.kind === 'message' && type.name === name);
  return isThere ? rootsOf(schema)(name) : undefined;
}

const protobuf: Dialect<ProtobufSchema> = {
  namesBranches: false,
  preamble: writeMessageIndexes,
  open(schema, bytes) {
    const { message, body } = readMessageIndexes(schema, bytes);
    const base = message === schema.root ? undefined : message.localName;
    return { schema: withMessage(schema, message.name) ?? schema, body, base };
  },
  rooted: withMessage,
  relay: relayProtobuf,
};

export const dialects: Record<FormatName, Dialect> = {
  AVRO: { ...ONE_ROOT, namesBranches: true },
  PROTOBUF: protobuf,
  JSON: { ...ONE_ROOT, namesBranches: false },
};

/** The schema as it holds the same type of record as another does, or as it is where it has no such type. */
export function rootedLike(schema: Schema, { model: { root } }: Schema): Schema {
  return (root.kind === 'record' && dialects[schema.format].rooted(schema, root.name)) || schema;
}
