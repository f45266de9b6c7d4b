import { readSchemaFile } from '@/lib/adapters/schemas/read-schema-file';
import { Failure } from '@/lib/domain/failure';
import type { FormatName, Schema } from '@/lib/domain/formats/format';
import { FORMAT_WORDS } from '@/lib/domain/formats/format-words';
import type { ReportOptions } from './print-report';

export interface LocalOptions extends ReportOptions {
  mode: string;
  schemaType?: FormatName;
  include?: string[];
}

/** Files of two formats are far more often a slip than a migration, so they are bad input. */
export function readVersions<const Files extends readonly string[]>(
  files: Files,
  { schemaType, include }: LocalOptions,
): { [Index in keyof Files]: Schema } {
  const schemas = files.map((file) => readSchemaFile(file, { format: schemaType, include }).schema);
  const fileByFormat = new Map(schemas.map(({ format }, index) => [format, files[index]]));
  if (fileByFormat.size > 1) {
    const kinds = Array.from(fileByFormat, ([format, file]) => `${file} is ${FORMAT_WORDS[format]}`).join(', and ');
    throw new Failure(
      'bad-input',
      `The files must have one format: ${kinds}. If an extension misleads, pass --schema-type.`,
    );
  }
  return schemas as { [Index in keyof Files]: Schema };
}
