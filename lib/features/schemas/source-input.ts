import { z } from 'zod';
import { FORMAT_NAMES } from '@/lib/domain/formats/format';
import { name } from '@/lib/features/inputs';

/** A schema's text as a request carries it. Parsing checks its size. */
export const sourceInput = z.object({
  format: z.enum(FORMAT_NAMES).default('AVRO'),
  schema: z.string(),
  references: z
    .array(z.object({ name, schema: z.string() }))
    .max(1000)
    .default([]),
});
