import protobufjs, { type Reader } from 'protobufjs/minimal.js';
import { MAX_SCHEMA_DEPTH } from '@/lib/domain/schema/limits';
import { SchemaError } from '@/lib/domain/schema/schema-error';
import { wireTypeOf, type FieldType, type Message } from './linked';
import { shortestFloat32 } from './literals';
import { WIRE } from './scalars';
import type { OptionNode, OptionValue } from './syntax';

/** A descriptor wraps the innermost message's fields and their options in a few levels of its own. */
const MAX_DEPTH = MAX_SCHEMA_DEPTH + 8;

/** Decodes a message into the form that an option's value has in text. Unknown fields are left out. */
export function readWire(bytes: Uint8Array, message: Message, depth = 0): OptionNode[] {
  if (depth > MAX_DEPTH) throw new SchemaError(`The schema is nested more than ${MAX_SCHEMA_DEPTH} levels deep`);
  const reader = new protobufjs.Reader(bytes);
  const entries: OptionNode[] = [];
  while (reader.pos < reader.len) {
    const tag = reader.uint32();
    const wireType = tag & 7;
    const field = message.byNumber.get(tag >>> 3);
    if (!field || field.isDelimited || (wireType !== wireTypeOf(field) && wireType !== WIRE.length)) {
      reader.skipType(wireType);
      continue;
    }
    const name = [field.name.replace(/^\[(.*)\]$/, '($1)')];
    if (wireType === wireTypeOf(field)) entries.push({ name, value: readValue(reader, field.type, depth) });
    else {
      const packed = new protobufjs.Reader(reader.bytes());
      while (packed.pos < packed.len) entries.push({ name, value: readValue(packed, field.type, depth) });
    }
  }
  return entries;
}

function readValue(reader: Reader, type: FieldType, depth: number): OptionValue {
  if (type.kind === 'message') return { kind: 'message', entries: readWire(reader.bytes(), type, depth + 1) };
  if (type.kind === 'enum') {
    const number = reader.int32();
    return { kind: 'word', text: type.node.values.find((value) => value.number === number)?.name ?? String(number) };
  }
  if (type.name === 'string' || type.name === 'bytes') return { kind: 'string', bytes: reader.bytes() };
  const value = type.name === 'float' ? shortestFloat32(reader.float()) : reader[type.name]();
  if (typeof value !== 'object') return { kind: 'word', text: String(value).replace('Infinity', 'inf').toLowerCase() };
  const bits = (BigInt(value.high) << 32n) | BigInt(value.low >>> 0);
  return { kind: 'word', text: String(type.unsigned ? BigInt.asUintN(64, bits) : bits) };
}
