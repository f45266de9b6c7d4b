import { align } from '@/lib/domain/diff/align';
import type { Schema } from '@/lib/domain/formats/format';
import { parseSchema } from '@/lib/domain/formats/formats';
import { findFindings, type MeaningInput } from './find-findings';
import type { Finding } from './finding';

export function avro(...fields: object[]): Schema {
  return parseSchema('AVRO', { schema: JSON.stringify({ type: 'record', name: 'Order', fields }) });
}

export function proto(body: string, syntax = 'proto3'): Schema {
  return parseSchema('PROTOBUF', { schema: `syntax = "${syntax}";\nmessage Order {\n${body}\n}` });
}

export function json(properties: object, more: object = {}): Schema {
  return parseSchema('JSON', { schema: JSON.stringify({ type: 'object', properties, ...more }) });
}

export function findingsOf(before: Schema, after: Schema, more: Partial<MeaningInput> = {}): Finding[] {
  return findFindings({ before, after, alignment: align({ before: before.model, after: after.model }), ...more });
}

/** Each finding as "rule: title". */
export function gistOf(before: Schema, after: Schema, more: Partial<MeaningInput> = {}): string[] {
  return findingsOf(before, after, more).map(({ rule, title }) => `${rule.replace('meaning/', '')}: ${title}`);
}

/** One Avro field, `value` of type long unless told otherwise, in two versions. A new name has the old as its alias. */
export function fieldGist(before: { name?: string }, after: { name?: string }): string[] {
  const plain = { name: 'value', type: 'long' };
  const aliases = before.name === undefined || before.name === after.name ? [] : [before.name];
  return gistOf(avro({ ...plain, ...before }), avro({ ...plain, aliases, ...after }));
}
