import { didYouMean } from '@/lib/domain/did-you-mean';
import { Failure } from '@/lib/domain/failure';
import { fieldsAt, listFields } from '@/lib/domain/schema/find-fields';
import type { SchemaModel } from '@/lib/domain/schema/model';

const MAX_SUGGESTED_AMONG = 5000;

export function resolvesIn(models: readonly SchemaModel[], path: string): boolean {
  return models.some((model) => fieldsAt(model, path).length > 0);
}

/** Refuses a path that none of the schemas has, so that a typo can't clear a blocker. `among` names those schemas. */
export function checkUses(uses: readonly string[], models: readonly SchemaModel[], key: string, among: string): void {
  const missing = uses.find((path) => !resolvesIn(models, path));
  if (missing === undefined) return;
  const paths = models.flatMap((model) => listFields(model, MAX_SUGGESTED_AMONG).map(({ path }) => path));
  throw new Failure(
    'bad-input',
    `${key && `${key}: `}there is no field "${missing}" in ${among}.${didYouMean(missing, paths)}`,
  );
}
