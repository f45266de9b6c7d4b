import type { Pair } from '@/lib/domain/formats/format';
import { isJsonObject, type JsonValue, type JsonObject } from '@/lib/domain/formats/json-text';
import { defaultOf } from '@/lib/domain/formats/protobuf/annotations';
import type { LinkedField, Message, ProtobufSchema } from '@/lib/domain/formats/protobuf/linked';
import { protobuf } from '@/lib/domain/formats/protobuf/protobuf';
import { protobufCodec } from '@/lib/domain/formats/protobuf/protobuf-codec';

/**
 * Really encodes a writer's record and decodes it as the reader, then compares the values under the numbers that both
 * declare. What only a person can judge is let pass: a sign read the other way, and bytes that are not text.
 */
export function outcomeOf(pair: Pair<ProtobufSchema>, record: string): 'intact' | 'garbles' | 'fails' {
  const bytes = protobufCodec.encode(pair.writer, record);
  const named = (JSON.parse(record) as { '@type'?: string })['@type'];
  const writer = named === undefined ? pair.writer : protobuf.parse(pair.writer.source, { root: named });
  const decode = (reader: ProtobufSchema) => JSON.parse(protobufCodec.decode({ reader, writer }, bytes)) as JsonObject;
  const written = decode(writer);
  const namesake = pair.reader.types.find(({ localName }) => localName === writer.root?.localName);
  const message = namesake?.kind === 'message' ? namesake : pair.reader.root;
  if (!message || !writer.root) throw new Error('A schema has no message.');
  let read: JsonObject;
  try {
    read = decode(pair.reader);
  } catch {
    return 'fails';
  }
  return isIntact({ reader: message, writer: writer.root }, { reader: read, writer: written }) ? 'intact' : 'garbles';
}

/** Whether the reader takes any of the writer's bytes for a string. */
export function readsBytesAsString({ reader, writer }: Pair<Message | undefined>, met: string[] = []): boolean {
  const key = `${reader?.name} ${writer?.name}`;
  if (!reader || !writer || met.includes(key)) return false;
  met.push(key);
  return [...writer.byNumber].some(([number, { type }]) => {
    const read = reader.byNumber.get(number)?.type;
    if (type.kind === 'message' && read?.kind === 'message')
      return readsBytesAsString({ reader: read, writer: type }, met);
    return type.name === 'bytes' && read?.name === 'string';
  });
}

function isIntact(messages: Pair<Message>, records: Pair<JsonObject>): boolean {
  return [...messages.writer.byNumber].every(([number, writer]) => {
    const reader = messages.reader.byNumber.get(number);
    if (!reader) return true;
    const written = valuesOf(writer, records.writer);
    const read = valuesOf(reader, records.reader);
    const [first] = written;
    const isZero =
      first === undefined ? writer.cardinality === 'implicit' : written.length === 1 && bare(writer, first) === '0';
    if (isZero && read.length === 0) return bare(reader, JSON.parse(defaultOf(reader) ?? '0') as JsonValue) === '0';
    return (
      written.length === read.length &&
      written.every((value) => read.some((other) => isSame({ reader, writer }, { reader: other, writer: value })))
    );
  });
}

function isSame(fields: Pair<LinkedField>, values: Pair<JsonValue>): boolean {
  const [reader, writer] = [fields.reader.type, fields.writer.type];
  if (reader.kind === 'message' || writer.kind === 'message') {
    if (reader.kind !== 'message' || writer.kind !== 'message') return false;
    if (!isJsonObject(values.reader) || !isJsonObject(values.writer)) return false;
    return isIntact({ reader, writer }, { reader: values.reader, writer: values.writer });
  }
  const [read, written] = [bare(fields.reader, values.reader), bare(fields.writer, values.writer)];
  if (![read, written].every((text) => /^-?\d+$/.test(text))) return read === written;
  const [low, high] = read.startsWith('-') ? [read, written] : [written, read];
  return read === written || (low.startsWith('-') && [2n ** 32n, 2n ** 64n].includes(BigInt(high) - BigInt(low)));
}

function valuesOf({ name, type }: LinkedField, record: JsonObject): JsonValue[] {
  const value = record[name];
  if (type.kind === 'message' && type.entry && isJsonObject(value)) {
    return Object.entries(value).map(([key, each]) => ({ key, value: each }));
  }
  return value === undefined ? [] : Array.isArray(value) ? value : [value];
}

/** A value without its type's spelling: a number for booleans and enums, and hexadecimal for text and bytes. */
function bare({ type }: LinkedField, value: JsonValue): string {
  if (typeof value === 'object') return 'message';
  if (type.kind === 'enum') return String(type.node.values.find(({ name }) => name === value)?.number ?? value);
  if (type.name === 'bool') return String(Number(String(value) === 'true'));
  if (typeof value !== 'string' || (type.name !== 'string' && type.name !== 'bytes')) return String(value);
  return value === '' ? '0' : `x${Buffer.from(value, type.name === 'bytes' ? 'base64' : 'utf8').toString('hex')}`;
}
