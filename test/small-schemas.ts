import type { Schema } from '@/lib/domain/formats/format';
import { parseSchema } from '@/lib/domain/formats/formats';

export const field = (name: string, type: unknown = 'string', more: object = {}) => ({ name, type, ...more });
export const record = (name: string, ...fields: object[]) => ({ type: 'record', name, fields });

export function avro(schema: unknown): Schema {
  return parseSchema('AVRO', { schema: JSON.stringify(schema) });
}

/** An Avro record called Order. */
export const order = (...fields: object[]): Schema => avro(record('Order', ...fields));

export function proto(body: string, head = 'syntax = "proto3";'): Schema {
  return parseSchema('PROTOBUF', { schema: `${head}\npackage shop;\n${body}` });
}

/** Each level holds the next one twice, so there are 2^depth paths to `leaf`. */
export function doubling(depth: number, leaf: object): object {
  if (depth === 0) return record('L0', leaf);
  return record(`L${depth}`, field('left', doubling(depth - 1, leaf)), field('right', `L${depth - 1}`));
}
