import { z } from 'zod';
import { configSchema } from '@/lib/adapters/config/config';
import { contractSchema } from '@/lib/domain/contracts/contract-schema';
import { Failure } from '@/lib/domain/failure';
import { manifestFileSchema } from '@/lib/domain/inventory/manifest';
import { name } from '@/lib/features/inputs';
import { query } from '@/lib/features/use-case';

const FILES = new Map<string, z.ZodType>([
  ['configuration', configSchema((path) => path)],
  ['manifest', manifestFileSchema],
  ['contract', contractSchema],
]);

/** What an editor needs to complete and check one of our YAML files. It derives from what reads the file. */
export function editorSchemaOf(file: string): Record<string, unknown> {
  const schema = FILES.get(file);
  if (!schema) throw new Failure('not-found', `There is no file "${file}". There is: ${[...FILES.keys()].join(', ')}.`);
  return z.toJSONSchema(schema, { io: 'input', target: 'draft-7', unrepresentable: 'any' });
}

export const getEditorSchema = query({
  summary: 'The JSON Schema of a configuration, manifest or contract file',
  permission: 'public',
  input: z.object({ file: name }),
  run: (_reading, { file }) => Promise.resolve(editorSchemaOf(file)),
});
