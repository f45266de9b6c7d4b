import { Failure } from '@/lib/domain/failure';
import type { Codec } from '@/lib/domain/formats/codec';
import { JsonText, stringifyJson, type ExactJson } from '@/lib/domain/formats/json-text';
import { SchemaError } from '@/lib/domain/schema/schema-error';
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

/** avsc recurses for each level, and passes each of a record's fields as an argument. */
function withinStack<Result>(work: () => Result): Result {
  try {
    return work();
  } catch (cause) {
    if (!(cause instanceof RangeError)) throw cause;
    throw new Failure('too-large', 'The record or its schema is too deep or too wide to encode or decode.', { cause });
  }
}

function parseRecord(record: string): ExactJson {
  try {
    return new JsonText(record).exactValue();
  } catch (cause) {
    if (!(cause instanceof SchemaError)) throw cause;
    throw new Failure('bad-input', `The record can't be read. ${cause.message.replace('The schema', 'It')}.`, {
      cause,
    });
  }
}
