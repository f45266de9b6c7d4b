import { stringifyJson, type ExactJson } from '@/lib/domain/formats/json-text';
import { annotationsOf } from './annotations';
import { typeOfValue } from './json-value';
import { familyOf, KEYWORDS, type TypeName } from './keywords';
import type { Subschema } from './subschema';

/** What kind of type the schemas of one value make between them, as a person would read them. */
export interface Outline {
  parts: readonly Subschema[];
  /** The parts whose `anyOf` or `oneOf` the type's structure already shows. */
  decided: readonly Subschema[];
  /** Undefined where nothing suggests a type. */
  types: TypeName[] | undefined;
  isTypeStated: boolean;
  choice?: { holder: Subschema; keyword: 'anyOf' | 'oneOf'; branches: Subschema[] } | undefined;
  values?: { value: ExactJson; doc?: string | undefined }[] | undefined;
  /** The schemas of an object's values, where it names no property. */
  mapValues: Subschema[];
  /** Whether it is a record or an enum. */
  canBeNamed: boolean;
}

export function outlineOf(parts: readonly Subschema[], decided: readonly Subschema[]): Outline {
  const stated = statedTypes(parts);
  const types = stated ?? suggestedTypes(parts);
  const hasFields = parts.some(({ keywords }) => Object.keys(keywords.properties ?? {}).length > 0);
  const mapValues = hasFields ? [] : parts.flatMap(valueSchemasOf);
  const outline: Outline = { parts, decided, types, isTypeStated: stated !== undefined, mapValues, canBeNamed: false };

  const listed = listedValues(parts)?.map((value) => ({ value }));
  // The branches of a record that has fields of its own only add to it.
  const choice = listed || hasFields ? undefined : choiceOf(parts, decided);
  const documented = choice && documentedValues(choice.branches);
  if (choice && !documented) return { ...outline, choice };
  const values = (listed ?? documented)?.filter(({ value }) => !stated || allows(stated, typeOfValue(value)));
  if (!values) return { ...outline, canBeNamed: mapValues.length === 0 && types?.includes('object') === true };
  return {
    ...outline,
    decided: choice ? [...decided, choice.holder] : decided,
    types: [...new Set(values.map(({ value }) => typeOfValue(value)))].sort(),
    values,
    canBeNamed: values.some(({ value }) => value !== null),
  };
}

function allows(types: readonly TypeName[], type: TypeName): boolean {
  return types.includes(type) || types.includes(familyOf(type));
}

function statedTypes(parts: readonly Subschema[]): TypeName[] | undefined {
  const lists = parts.flatMap(({ raw, keywords }) =>
    raw === false ? [[]] : keywords.type ? [[keywords.type].flat()] : [],
  );
  if (lists.length === 0) return undefined;
  return [...new Set(lists.flat())].filter((type) => lists.every((list) => allows(list, type)));
}

function suggestedTypes(parts: readonly Subschema[]): TypeName[] | undefined {
  const families = parts.flatMap(({ keywords }) =>
    Object.keys(keywords).flatMap((key) => KEYWORDS.get(key)?.family ?? []),
  );
  return families.length > 0 ? [...new Set(families)].sort() : undefined;
}

function valueSchemasOf(part: Subschema): Subschema[] {
  const { patternProperties = {}, additionalProperties } = part.keywords;
  const others = typeof additionalProperties === 'object' ? [additionalProperties] : [];
  return part.children([...Object.values(patternProperties), ...others]);
}

function listedValues(parts: readonly Subschema[]): ExactJson[] | undefined {
  const [first, ...others] = parts.flatMap(({ values }) => (values ? [values] : []));
  const allowed = others.map((values) => new Set(values.map((value) => stringifyJson(value))));
  return first?.filter((value) => allowed.every((texts) => texts.has(stringifyJson(value))));
}

function choiceOf(parts: readonly Subschema[], decided: readonly Subschema[]): Outline['choice'] {
  const holder = parts.find((part) => (part.keywords.oneOf ?? part.keywords.anyOf) && !decided.includes(part));
  const keyword = holder?.keywords.oneOf ? 'oneOf' : 'anyOf';
  return holder && { holder, keyword, branches: holder.children(holder.keywords[keyword]) };
}

/** A list of constants is how JSON Schema gives each symbol of an enum a doc. */
function documentedValues(branches: readonly Subschema[]): Outline['values'] {
  const isConstant = (branch: Subschema) =>
    Object.keys(branch.keywords).every((key) => key === 'const' || key === 'type') && branch.values;
  if (branches.length === 0 || !branches.every(isConstant)) return undefined;
  return branches.map((branch) => ({ value: branch.exact('const'), doc: annotationsOf([branch]).doc }));
}
