import type { Codec } from '@/lib/domain/formats/codec';
import { parseRecord, withinStack } from '@/lib/domain/formats/codec-input';
import { stringifyJson } from '@/lib/domain/formats/json-text';
import type { AvroSchema } from './avro-schema';
import { generateValue } from './generate-value';
import { oncePerSchema } from './once-per-schema';
import { ValueReader } from './value-reader';
import { WireFormat } from './wire-format';

const wireFormatOf = oncePerSchema(({ root }) => new WireFormat(root));

/** Records are in Avro's JSON encoding. */
export const avroCodec: Codec<AvroSchema> = {
  generate: (schema, seed) => stringifyJson(generateValue(schema, seed)),
  encode: (schema, record) => withinStack(() => wireFormatOf(schema).encode(parseRecord(record))),
  decode: (pair, bytes) =>
    withinStack(() => {
      const written = wireFormatOf(pair.writer).decode(bytes);
      return stringifyJson(pair.reader === pair.writer ? written : new ValueReader(pair).read(written));
    }),
};
