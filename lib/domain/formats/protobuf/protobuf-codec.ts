import protobufjs from 'protobufjs/light.js';
import { didYouMean } from '@/lib/domain/did-you-mean';
import { Failure, messageOf } from '@/lib/domain/failure';
import type { Codec } from '@/lib/domain/formats/codec';
import type { Pair } from '@/lib/domain/formats/format';
import { isJsonObject, type JsonValue } from '@/lib/domain/formats/json-text';
import { generateRecord } from './generate-record';
import type { Message, ProtobufSchema } from './linked';
import { pairMessages } from './pair-messages';
import { TYPE_KEY } from './record-json';
import { fromReflected, toReflected } from './reflect-record';
import { problemInSchemaNames, reflectMessage } from './reflect-message';

const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;

export const protobufCodec: Codec<ProtobufSchema> = {
  generate: (schema, seed) => JSON.stringify(generateRecord(rootOf(schema), seed)),

  encode(schema, record) {
    const json = parseKeepingDigits(record);
    if (!isJsonObject(json)) throw new Failure('bad-input', 'A Protobuf record is a JSON object.');
    const { [TYPE_KEY]: name, ...fields } = json;
    const message = typeof name === 'string' ? messageNamed(schema, name) : rootOf(schema);
    const type = reflectMessage(message);
    return type.encode(type.fromObject(toReflected(message, fields, ''))).finish();
  },

  decode(pair, bytes) {
    const message = readAs(pair);
    const type = reflectMessage(message);
    try {
      const decoded = type.toObject(type.decode(bytes), { longs: String, bytes: String, json: true, oneofs: true });
      return JSON.stringify(fromReflected(message, decoded));
    } catch (error) {
      throw new Failure('bad-input', problemInSchemaNames(messageOf(error)), { cause: error });
    }
  },
};

/** Decodes and encodes again, keeping unknown fields as Google's runtimes do. */
export function relayProtobuf(pair: Pair<ProtobufSchema>, bytes: Uint8Array): Uint8Array {
  const type = reflectMessage(readAs(pair));
  const reader = Object.assign(new protobufjs.Reader(bytes), { discardUnknown: false });
  return type.encode(type.decode(reader)).finish();
}

function readAs(pair: Pair<ProtobufSchema>): Message {
  return pairMessages(pair).find(({ writer }) => writer === pair.writer.root)?.reader ?? rootOf(pair.reader);
}

function rootOf({ root }: ProtobufSchema): Message {
  if (!root) throw new Failure('bad-input', 'The schema has no message, so it has no records.');
  return root;
}

function messageNamed({ types }: ProtobufSchema, name: string): Message {
  const message = types.find((type) => type.name === name);
  if (message?.kind === 'message') return message;
  throw new Failure(
    'bad-input',
    `The schema has no message "${name}".${didYouMean(
      name,
      types.map((type) => type.name),
    )}`,
  );
}

/** A 64-bit number may be written bare, and `JSON.parse` would round it. */
function parseKeepingDigits(text: string): JsonValue {
  try {
    return JSON.parse(
      text.replace(STRING_OR_NUMBER, (token) => (/^-?\d{16,}$/.test(token) ? `"${token}"` : token)),
    ) as JsonValue;
  } catch (error) {
    throw new Failure('bad-input', `The record is not JSON: ${messageOf(error)}.`, { cause: error });
  }
}
