import { z } from 'zod';
import { messageOf } from '@/lib/domain/failure';
import { formatPath, parsePath } from '@/lib/domain/schema/field-path';
import { type Contract, ERASURE_METHODS, EVENT_KINDS, UNKNOWN_FIELD_FATES } from './contract';

const MAX_FIELDS = 10_000;
const RETENTION_HINT = 'Write a duration such as 24h, 30d or 7y, or "forever".';

const words = z
  .string()
  .trim()
  .min(1)
  .max(2000)
  .regex(/^[^\0]*$/, 'Holds a NUL character');

/** In one spelling, so that equal paths are equal text. */
const path = words.transform((text, context) => {
  try {
    return formatPath(parsePath(text));
  } catch (error) {
    context.addIssue(messageOf(error));
    return z.NEVER;
  }
});

const fieldTerms = z.strictObject({
  unit: words.optional(),
  nullMeans: words.optional(),
  missingMeans: words.optional(),
  defaultMeans: words.optional(),
  personal: z.boolean().optional(),
});

export const contractSchema = z.strictObject({
  owner: words.max(1000).optional(),
  description: words.optional(),
  eventId: path.optional(),
  orderingKey: z.union([z.array(path).max(100), path.transform((one) => [one])]).optional(),
  kind: z.enum(EVENT_KINDS).optional(),
  replaySafe: z.boolean().optional(),
  retention: z
    .string(RETENTION_HINT)
    .trim()
    .toLowerCase()
    .regex(/^(?:forever|\d{1,6} ?[smhdwy])$/, RETENTION_HINT)
    .optional(),
  erasure: z.strictObject({ by: z.enum(ERASURE_METHODS), person: path.optional() }).optional(),
  unknownFields: z.enum(UNKNOWN_FIELD_FATES).optional(),
  invariants: z.array(words).max(200).optional(),
  successor: words.max(1000).optional(),
  fields: z
    .record(path, fieldTerms)
    .refine((fields) => Object.keys(fields).length <= MAX_FIELDS, `A contract describes at most ${MAX_FIELDS} fields.`)
    .optional(),
}) satisfies z.ZodType<Contract>;
