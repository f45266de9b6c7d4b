import { Failure } from '@/lib/domain/failure';
import { avro } from './avro/avro';
import { protobuf } from './protobuf/protobuf';
import { jsonSchema } from './json-schema/json-schema';
import type { Format, FormatName, ParseOptions, Schema, Source } from './format';

export const formats: Record<FormatName, Format> = { AVRO: avro, PROTOBUF: protobuf, JSON: jsonSchema };

/** Throws `SchemaError`. */
export function parseSchema(format: FormatName, source: Source, options?: ParseOptions): Schema {
  return formats[format].parse(source, options);
}

/** The format that a file's extension stands for, in any letter case. */
export function findFormatOfFile(path: string): FormatName | undefined {
  return Object.values(formats).find(({ extension }) => path.toLowerCase().endsWith(extension))?.name;
}

export function formatOfFile(path: string): FormatName {
  const format = findFormatOfFile(path);
  if (format) return format;
  const extensions = Object.values(formats).map(({ extension }) => extension);
  throw new Failure('bad-input', `Can't tell the format of ${path}: its name must end in ${extensions.join(', ')}.`);
}
