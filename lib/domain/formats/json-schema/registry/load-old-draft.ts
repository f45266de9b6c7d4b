import { familyOf, isKnownIn, KEYWORDS, type Family, type Keywords, type RawSchema, type TypeName } from '../keywords';
import type { Subschema } from '../subschema';
import { joinParts, newNode, typedNode, type RegistryNode } from './registry-node';

/** Drafts 4, 6 and 7, as the registry's everit library loads them. */
export function loadOldDraft(schema: Subschema, nodeOf: (schema: Subschema) => RegistryNode): RegistryNode {
  const json = schema.json as Keywords;
  if (json.$ref !== undefined) return joinParts([newNode('ref', schema, json)], schema, false);

  const parts: RegistryNode[] = [];
  const { type } = json;

  if (typeof type === 'string') parts.push(ofType(type, schema));
  else if (type)
    parts.push(
      newNode(
        'anyOf',
        schema,
        {},
        type.map((name) => ofType(name, schema)),
      ),
    );

  for (const key in json) {
    const facts = KEYWORDS.get(key);
    if (!facts || !isKnownIn(schema.file.registryDraft, facts)) continue;
    if (facts.family) {
      const { family } = facts;
      if (!isListed(family, type) && !parts.some(({ kind }) => kind === family)) {
        parts.push(newNode(family, schema, keywordsOf(family, schema)));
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

function ofType(type: TypeName, schema: Subschema): RegistryNode {
  return typedNode(type, schema, keywordsOf(familyOf(type), schema));
}

function isListed(family: Family, type: Keywords['type']): boolean {
  if (typeof type === 'string') return familyOf(type) === family;
  return type?.some((name) => familyOf(name) === family) === true;
}

function keywordsOf(kind: string, schema: Subschema): Keywords {
  const json = schema.json as Keywords;
  const { contains, propertyNames }: Keywords = schema.file.registryDraft === 4 ? {} : json;
  if (kind === 'array') {
    const { items, additionalItems, minItems, maxItems, uniqueItems } = json;
    const [prefixItems, single] = Array.isArray(items) ? [items, undefined] : [undefined, items];
    return { prefixItems, items: single, additionalItems, minItems, maxItems, uniqueItems, contains };
  }
  if (kind !== 'object') return json;
  const { properties, required, patternProperties, additionalProperties, minProperties, maxProperties } = json;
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
