import { avroCodec } from './avro/avro-codec';
import { protobufCodec } from './protobuf/protobuf-codec';
import type { Codec } from './codec';
import type { FormatName } from './format';

export const codecs = { AVRO: avroCodec, PROTOBUF: protobufCodec } as unknown as Record<FormatName, Codec>;
