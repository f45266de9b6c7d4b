import { messageOf } from '@/lib/domain/failure';
import { parseRecord } from '@/lib/domain/formats/codec-input';
import { codecs } from '@/lib/domain/formats/codecs';
import type { Schema } from '@/lib/domain/formats/format';
import { formats } from '@/lib/domain/formats/formats';
import { isExactObject, stringifyJson } from '@/lib/domain/formats/json-text';
import { TYPE_KEY } from '@/lib/domain/formats/protobuf/record-json';
import { dialects } from './dialects';
import type { Payload } from './payload';
import { typesWithin } from './types-within';
import { leavesOf } from './values';

const SEEDS = 12;
/** Past this much text, a large schema gets no more seeds. */
const ENOUGH_TEXT = 24 * 1024;
/** The codecs compile code for each field, which takes seconds beyond this. */
const MAX_FIELDS = 3000;
const MAX_COUNTEREXAMPLES = 3;

export interface Generated {
  payloads: Payload[];
  /** Why there are none. */
  problem?: string | undefined;
}

/** Distinct valid records, from the one with most values to the one with fewest. They are the same every time. */
export function generatePayloads(schema: Schema): Generated {
  const fields = [...typesWithin([schema.model.root])].flatMap((type) => (type.kind === 'record' ? type.fields : []));
  if (fields.length > MAX_FIELDS)
    return { payloads: [], problem: `It has more than ${MAX_FIELDS.toLocaleString('en')} fields.` };
  const payloads = new Map<string, Payload>();
  let problem: string | undefined;
  for (let seed = 1, text = 0; seed <= SEEDS && text < ENOUGH_TEXT; seed++) {
    try {
      const record = codecs[schema.format].generate(schema, seed);
      text += record.length;
      payloads.set(record, payloadOf(schema, record));
    } catch (error) {
      problem = messageOf(error);
      if (payloads.size === 0 && seed === 3) break;
    }
  }
  const weighed = Array.from(payloads.values(), (payload) => {
    const filled = leavesOf(payload).filter(({ holds }) => holds === 'value');
    return { payload, fields: new Set(filled.map(({ path }) => path)).size };
  });
  weighed.sort((a, b) => b.fields - a.fields);
  return { payloads: weighed.map(({ payload }) => payload), problem: payloads.size === 0 ? problem : undefined };
}

/** Records that are made to trip this reader up, which chance alone would seldom give. */
export function counterexamplesFor(reader: Schema, writer: Schema): Payload[] {
  if (reader.format !== writer.format) return [];
  const format = formats[writer.format];
  const breakages = format.breakages({ reader, writer }).slice(0, MAX_COUNTEREXAMPLES);
  return breakages.flatMap((breakage) => {
    const example = format.counterexample({ reader, writer }, breakage);
    try {
      return example.found ? [payloadOf(writer, example.record)] : [];
    } catch {
      return [];
    }
  });
}

function payloadOf(writer: Schema, record: string): Payload {
  const value = parseRecord(record);
  if (writer.format === 'PROTOBUF' && isExactObject(value) && typeof value[TYPE_KEY] === 'string') {
    const { [TYPE_KEY]: name, ...fields } = value;
    return payloadOf(dialects.PROTOBUF.rooted(writer, name) ?? writer, stringifyJson(fields));
  }
  return { schema: writer, value, body: codecs[writer.format].encode(writer, record) };
}
