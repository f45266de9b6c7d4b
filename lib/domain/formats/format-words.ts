import type { FormatName } from './format';

export const FORMAT_WORDS: Record<FormatName, string> = { AVRO: 'Avro', PROTOBUF: 'Protobuf', JSON: 'JSON Schema' };
