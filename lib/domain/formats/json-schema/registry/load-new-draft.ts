import { isKnownIn, KEYWORDS, type Family, type Keyword, type Keywords } from '../keywords';
import type { Subschema } from '../subschema';
import { keywordOrderMatters, partsSpliced, unevaluatedLost } from './registry-quirks';
import { joinParts, newNode, typedNode, type RegistryNode } from './registry-node';

/** 2019-09 and 2020-12, as the registry translates them from its json-sKema library, one keyword at a time. */
export function loadNewDraft(schema: Subschema, nodeOf: (schema: Subschema) => RegistryNode): RegistryNode {
  const json = schema.json as Keywords;
  const parts: RegistryNode[] = [];
  let typeList: RegistryNode | undefined;
  let isListClosed = false;

  /** The node that takes a keyword of this family, if there is one yet. */
  function takerOf(family: string): RegistryNode | undefined {
    const candidates = typeList && parts.length === 1 && !isListClosed ? (typeList.branches ?? []) : parts;
    return candidates.find(({ kind }) => kind === family);
  }

  function addToFamily(family: Family, keywords: Keywords): void {
    const taker = takerOf(family);
    if (taker) Object.assign(taker.keywords, keywords);
    else parts.push(newNode(family, schema, keywords));
  }

  function addType(type: NonNullable<Keywords['type']>): void {
    const nodes = [type].flat().map((name) => typedNode(name, schema, {}));
    const mayTakeEarlier = typeof type === 'string' || (parts.length === 1 && !isListClosed);
    for (const node of mayTakeEarlier ? nodes : []) {
      const earlier = parts.findIndex(({ kind }) => kind === node.kind);
      if (earlier !== -1) node.keywords = parts.splice(earlier, 1)[0]?.keywords ?? {};
    }
    if (typeof type === 'string') parts.push(...nodes);
    else parts.push((typeList = newNode('anyOf', schema, {}, nodes)));
  }

  for (const key of Array.isArray(json.type) ? keywordOrderMatters.orderOf(schema.json) : Object.keys(json)) {
    const facts = KEYWORDS.get(key);
    if (keywordOrderMatters.closesList(key, schema.json[key])) isListClosed = true;
    else if (!facts || !isKnownIn(2020, facts)) continue;
    else if (facts.family) {
      const keywords = translate(key as Keyword, json);
      if (keywords) addToFamily(facts.family, keywords);
    } else if (key === 'type' && json.type) addType(json.type);
    else if (key === 'allOf' || key === 'anyOf' || key === 'oneOf') {
      parts.push(newNode(key, schema, {}, schema.children(json[key]).map(nodeOf).flatMap(partsSpliced.branchesOf)));
    } else if (key === 'enum' || key === 'const' || key === 'not') parts.push(newNode(key, schema, json));
    else if (key === 'if') parts.push(newNode('conditional', schema, json));
    else if (key === '$ref') parts.push(newNode('ref', schema, json));
  }

  const node = joinParts(parts, schema, (schema.json.default ?? null) !== null);
  if ((node.kind === 'array' || node.kind === 'object') && unevaluatedLost.applies(schema.json)) {
    const { unevaluatedItems, unevaluatedProperties, minContains, maxContains, ...kept } = node.keywords;
    node.keywords = kept;
  }
  return node;
}

/** What one keyword adds to the node of its family. Undefined where it doesn't even make one. */
function translate(key: Keyword, json: Keywords): Keywords | undefined {
  switch (key) {
    case 'minContains':
    case 'maxContains':
      return undefined;
    case 'contains':
      return { contains: json.contains, minContains: json.minContains ?? 1, maxContains: json.maxContains };
    case 'properties':
    case 'patternProperties':
      return Object.keys(json[key] ?? {}).length > 0 ? { [key]: json[key] } : undefined;
    case 'items': {
      const { items, prefixItems = [], additionalItems } = json;
      // The registry refuses to load a list here, and this is what the list means.
      if (Array.isArray(items)) return { prefixItems: items, additionalItems };
      if (items === true) return {};
      return items === false || prefixItems.length > 0 ? { additionalItems: items } : { items };
    }
    default:
      return { [key]: json[key] };
  }
}
