import type { JsonValue } from '@/lib/domain/formats/json-text';
import type { Draft } from '../keywords';

/** Why the registry refuses to load a keyword that is spelt as another draft spells it. We read either spelling. */
export function whyUnloadable(keyword: string, value: JsonValue | undefined, draft: Draft): string | undefined {
  if (keyword === 'items') {
    return draft >= 2019 && Array.isArray(value)
      ? 'it reads every draft from 2019-09 on as 2020-12, in which a list in "items" is written "prefixItems"'
      : undefined;
  }
  if (keyword !== 'exclusiveMinimum' && keyword !== 'exclusiveMaximum') return undefined;
  if ((typeof value === 'boolean') === (draft === 4)) return undefined;
  return draft === 4
    ? `"${keyword}" must be true or false in draft 4`
    : `"${keyword}" must be a number unless "$schema" names draft 4`;
}
