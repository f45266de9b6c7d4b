import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { readYamlFile } from '@/lib/adapters/files/read-yaml-file';

/** A key with nothing after it is an empty mapping. */
const orEmpty = <Schema extends z.ZodType>(schema: Schema) => z.preprocess((value) => value ?? {}, schema);
const byName = <Value extends z.ZodType>(value: Value) => orEmpty(z.record(z.string(), value));

const scalar = z.union([z.string(), z.number(), z.bigint(), z.boolean()]).transform(String);
const offset = scalar.pipe(z.string().regex(/^(-1|\d{1,19})$/, 'An offset is a whole number.')).transform(BigInt);
const offsets = orEmpty(z.record(z.string().regex(/^\d{1,9}$/, 'A partition is a whole number.'), offset));
const setting = z.union([scalar, z.array(scalar).transform((list) => list.join(','))]);

const snapshotFile = z.strictObject({
  topics: byName(orEmpty(z.strictObject({ config: byName(setting), logStart: offsets }))),
  groups: byName(
    orEmpty(
      z.strictObject({ state: z.string().nullish(), clientIds: z.array(scalar).nullish(), offsets: byName(offsets) }),
    ),
  ),
});

export type SnapshotFile = z.output<typeof snapshotFile>;

export function readSnapshotFile(folder: string): SnapshotFile {
  const path = join(folder, 'snapshot.yaml');
  return existsSync(path) ? readYamlFile(path, snapshotFile) : { topics: {}, groups: {} };
}
