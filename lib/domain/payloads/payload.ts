import { parseRecord } from '@/lib/domain/formats/codec-input';
import { codecs } from '@/lib/domain/formats/codecs';
import type { Schema } from '@/lib/domain/formats/format';
import type { ExactJson } from '@/lib/domain/formats/json-text';
import type { LogPosition } from '@/lib/domain/verdict/verdict';
import { dialects } from './dialects';

/** One record's body, with no framing. */
export interface Payload {
  /** The writer's. */
  schema: Schema;
  body: Uint8Array;
  /** What the writer put in it. */
  value: ExactJson;
  /** Where it holds another type than its subject's root: the path that its fields' paths begin with. */
  base?: string | undefined;
  /** Set for a real record. */
  position?: LogPosition | undefined;
}

/** Throws where a real reader would. The error may quote the record. */
export function readPayload({ schema: writer, body }: Pick<Payload, 'schema' | 'body'>, reader: Schema): ExactJson {
  if (reader.format !== writer.format) throw new Error('The reader and the writer are in different formats');
  return parseRecord(codecs[writer.format].decode({ reader, writer }, body));
}

/** Decodes what follows a schema id. Nothing where that fails: the decoder's error may quote the record. */
export function openPayload(writer: Schema, bytes: Uint8Array): Payload | undefined {
  try {
    const opened = dialects[writer.format].open(writer, bytes);
    return { ...opened, value: readPayload(opened, opened.schema) };
  } catch {
    return undefined;
  }
}

/** A record as Confluent's serializers write it. */
export function wireFormatOf({ schema, body }: Payload, schemaId: number): Buffer {
  const prefix = Buffer.alloc(5);
  prefix.writeInt32BE(schemaId, 1);
  return Buffer.concat([prefix, dialects[schema.format].preamble(schema), body]);
}
