import { familyOf, isKnownIn, KEYWORDS, type Family, type Keyword, type Keywords, type TypeName } from '../keywords';
import type { Subschema } from '../subschema';
import { keywordOrderMatters, partsSpliced, unevaluatedLost } from './registry-quirks';
import { joinParts, newNode, typedNode, type RegistryNode } from './registry-node';

/** 2019-09 and 2020-12, as the registry translates them from its json-sKema library, one keyword at a time. */
export function loadNewDraft(schema: Subschema, nodeOf: (schema: Subschema) => RegistryNode): RegistryNode {
  const json = schema.json as Keywords;
  const gathered = new Parts(schema);
  const { parts } = gathered;
  for (const key of Array.isArray(json.type) ? keywordOrderMatters.orderOf(schema.json) : Object.keys(json)) {
    const facts = KEYWORDS.get(key);
    if (keywordOrderMatters.closesList(key, schema.json[key])) gathered.isListClosed = true;
    else if (!facts || !isKnownIn(2020, facts)) continue;
    else if (facts.family) {
      const keywords = translate(key as Keyword, json);
      if (keywords) gathered.addToFamily(facts.family, keywords);
    } else if (key === 'type' && json.type) gathered.addType(json.type);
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

class Parts {
  readonly parts: RegistryNode[] = [];
  /** No more keywords can join a list of types. */
  isListClosed = false;
  private typeList: RegistryNode | undefined;

  constructor(private readonly schema: Subschema) {}

  addToFamily(family: Family, keywords: Keywords): void {
    const candidates = (this.isListOpen && this.typeList?.branches) || this.parts;
    const taker = candidates.find(({ kind }) => kind === family);
    if (taker) Object.assign(taker.keywords, keywords);
    else this.parts.push(newNode(family, this.schema, keywords));
  }

  addType(type: TypeName | TypeName[]): void {
    if (typeof type === 'string') return void this.parts.push(this.typed(type, true));
    const { isListOpen } = this;
    this.typeList = newNode(
      'anyOf',
      this.schema,
      {},
      type.map((name) => this.typed(name, isListOpen)),
    );
    this.parts.push(this.typeList);
  }

  private get isListOpen(): boolean {
    return this.parts.length === 1 && !this.isListClosed;
  }

  private typed(type: TypeName, takesEarlier: boolean): RegistryNode {
    const earlier = takesEarlier ? this.parts.findIndex(({ kind }) => kind === familyOf(type)) : -1;
    return typedNode(type, this.schema, (earlier !== -1 && this.parts.splice(earlier, 1)[0]?.keywords) || {});
  }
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
