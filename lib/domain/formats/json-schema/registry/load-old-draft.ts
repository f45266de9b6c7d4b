import { familyOf, isKnownIn, KEYWORDS, type Family, type Keywords, type RawSchema, type TypeName } from '../keywords';
import type { Subschema } from '../subschema';
import { joinParts, newNode, typedNode, type RegistryNode } from './registry-node';

/** Drafts 4, 6 and 7, as the registry's everit library loads them. */
export function loadOldDraft(schema: Subschema, nodeOf: (schema: Subschema) => RegistryNode): RegistryNode {
  const json = schema.json as Keywords;
  if (json.$ref !== undefined) return joinParts([newNode('ref', schema, json)], schema, false);

  const parts: RegistryNode[] = [];
  const { type } = json;
  const ofType = (name: TypeName) => typedNode(name, schema, keywordsOf(familyOf(name), json));
  if (typeof type === 'string') parts.push(ofType(type));
  else if (type) parts.push(newNode('anyOf', schema, {}, type.map(ofType)));

  for (const key in json) {
    const facts = KEYWORDS.get(key);
    if (!facts || !isKnownIn(schema.file.registryDraft, facts)) continue;
    if (facts.family) {
      const { family } = facts;
      if (!isListed(family, type) && !parts.some(({ kind }) => kind === family)) {
        parts.push(newNode(family, schema, keywordsOf(family, json)));
      }
    } else if (key === 'allOf' || key === 'anyOf' || key === 'oneOf') {
      parts.push(newNode(key, schema, {}, schema.children(json[key]).map(nodeOf)));
    } else if (key === 'enum' || key === 'const' || key === 'not') parts.push(newNode(key, schema, json));
    else if (key !== 'type' && !parts.some(({ kind }) => kind === 'conditional')) {
      parts.push(newNode('conditional', schema, json));
    }
  }

  const node = joinParts(parts, schema, schema.json.default !== undefined);
  // They are unknown keywords here, which stay on the outermost node, and the check looks for them there.
  if (node.kind === 'array')
    node.keywords = { ...node.keywords, minContains: json.minContains, maxContains: json.maxContains };
  return node;
}

function isListed(family: Family, type: Keywords['type']): boolean {
  if (typeof type === 'string') return familyOf(type) === family;
  return type?.some((name) => familyOf(name) === family) === true;
}

function keywordsOf(kind: string, json: Keywords): Keywords {
  if (kind === 'array') {
    const { items, additionalItems, minItems, maxItems, uniqueItems, contains } = json;
    const [prefixItems, single] = Array.isArray(items) ? [items, undefined] : [undefined, items];
    return { prefixItems, items: single, additionalItems, minItems, maxItems, uniqueItems, contains };
  }
  if (kind !== 'object') return json;
  const { properties, required, patternProperties, additionalProperties, propertyNames, minProperties, maxProperties } =
    json;
  const keywords: Keywords = {
    properties,
    required,
    patternProperties,
    additionalProperties,
    propertyNames,
    minProperties,
    maxProperties,
  };
  if (!json.dependencies) return keywords;
  const dependencies = Object.entries(json.dependencies);
  return {
    ...keywords,
    dependentRequired: Object.fromEntries(
      dependencies.filter((entry): entry is [string, string[]] => Array.isArray(entry[1])),
    ),
    dependentSchemas: Object.fromEntries(
      dependencies.filter((entry): entry is [string, RawSchema] => !Array.isArray(entry[1])),
    ),
  };
}
