import { avroCodec } from './avro/avro-codec';
import { jsonSchemaCodec } from './json-schema/json-schema-codec';
import { protobufCodec } from './protobuf/protobuf-codec';
import type { Codec } from './codec';
import type { FormatName } from './format';

export const codecs: Record<FormatName, Codec> = { AVRO: avroCodec, PROTOBUF: protobufCodec, JSON: jsonSchemaCodec };
