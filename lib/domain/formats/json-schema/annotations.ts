import { flattenAttributes } from '@/lib/domain/formats/flatten-attributes';
import { isExactObject, stringifyJson, type ExactJson } from '@/lib/domain/formats/json-text';
import type { Annotated, Attributes } from '@/lib/domain/schema/model';
import { DEFINING, KEYWORDS, mapSchemas, REFERRING } from './keywords';
import type { Subschema } from './subschema';

const DOCS = ['title', 'description'];
const NOT_ATTRIBUTES = new Set([...DOCS, ...DEFINING, 'default']);

/** The docs and unknown keywords of schemas that apply to one value. Of two with one keyword, the first counts. */
export function annotationsOf(parts: readonly Subschema[]): Annotated {
  const docs = new Set(parts.flatMap(({ json }) => DOCS.map((key) => json[key])));
  const unknown = parts.toReversed().flatMap((part) =>
    Object.keys(part.json)
      .filter((key) => !NOT_ATTRIBUTES.has(key) && !Object.hasOwn(part.keywords, key))
      .sort()
      .map((key) => [key, part.exact(key)] as const),
  );
  const doc = [...docs].filter((text): text is string => typeof text === 'string' && text !== '').join('\n\n');
  return { doc: doc || undefined, attributes: flattenAttributes(unknown) };
}

export function defaultOf(parts: readonly Subschema[]): string | undefined {
  const holder = parts.find(({ json }) => json.default !== undefined);
  return holder && stringifyJson(holder.exact('default'));
}

/** Every keyword that the type's own structure doesn't show. */
export function constraintsOf(
  parts: readonly Subschema[],
  isWanted: (keyword: string, part: Subschema) => boolean,
): Attributes | undefined {
  const texts = new Map<string, Set<string>>();
  for (const part of parts) {
    for (const key of Object.keys(part.keywords).filter((each) => isWanted(each, part))) {
      const value = mapSchemas(KEYWORDS.get(key)?.holds, part.exact(key), withoutDocs);
      texts.set(
        key,
        (texts.get(key) ?? new Set<string>()).add(typeof value === 'string' ? value : stringifyJson(value)),
      );
    }
  }
  const keys = [...texts.keys()].sort();
  return keys.length === 0
    ? undefined
    : new Map(keys.map((key) => [key, [...(texts.get(key) ?? [])].sort().join(' and ')]));
}

function withoutDocs(schema: ExactJson): ExactJson {
  if (!isExactObject(schema)) return schema;
  return Object.fromEntries(
    Object.entries(schema)
      .filter(([key]) => KEYWORDS.has(key))
      .map(([key, value = null]) => [key, mapSchemas(KEYWORDS.get(key)?.holds, value, withoutDocs)]),
  );
}

/** Whether a schema asks anything of a value itself, besides including others. */
export function hasOwnRules({ raw, keywords }: Subschema): boolean {
  const including: readonly string[] = [...REFERRING, 'allOf'];
  return raw === false || Object.keys(keywords).some((key) => !including.includes(key));
}
