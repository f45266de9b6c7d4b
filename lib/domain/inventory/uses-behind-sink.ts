import { listFields } from '@/lib/domain/schema/find-fields';
import type { SchemaModel } from '@/lib/domain/schema/model';

const MAX_FIELDS = 100_000;

/** The paths whose loss a reader with this schema would feel: those that it uses, and those that it can't decode without. */
export function usesBehindSink(model: SchemaModel, uses: readonly string[] | undefined): string[] {
  const fields = listFields(model, MAX_FIELDS);
  const required = fields.filter(({ field }) => field.presence === 'required').map(({ path }) => path);
  const parents = new Set(required.map((path) => path.slice(0, Math.max(0, path.lastIndexOf('.')))));
  const used = uses ?? fields.filter(({ depth }) => depth === 0).map(({ path }) => path);
  return [...new Set([...used, ...required.filter((path) => !parents.has(path))])];
}
