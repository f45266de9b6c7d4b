import { familyOf, type Family, type Keywords, type TypeName } from '../keywords';
import { nextId, type Subschema } from '../subschema';

type Combinator = 'allOf' | 'anyOf' | 'oneOf';
type NodeKind =
  Family | Combinator | 'any' | 'false' | 'null' | 'boolean' | 'enum' | 'const' | 'not' | 'conditional' | 'ref';

/** The registry turns each schema object into parts, and compares them kind against kind. */
export interface RegistryNode {
  readonly id: number;
  readonly kind: NodeKind;
  readonly source: Subschema;
  /**
   * Those of its own kind count. In either loader, a tuple is `prefixItems`, its extra items are `additionalItems`,
   * and dependencies are `dependentRequired` and `dependentSchemas`.
   */
  keywords: Keywords;
  /** The `type` that was written for it, if any. */
  type: TypeName | undefined;
  /** Set for a combinator. */
  branches: readonly RegistryNode[] | undefined;
  /** It is the `allOf` that holds the parts of one schema object, and not one that was written. */
  joinsParts: boolean;
  /** It stands for the whole schema object, and so has its annotations. */
  isOutermost: boolean;
  hasDefault: boolean;
  /** An object's required names, once they have been asked for. */
  required: ReadonlySet<string> | undefined;
}

export function newNode(
  kind: NodeKind,
  source: Subschema,
  keywords: Keywords,
  branches?: readonly RegistryNode[],
): RegistryNode {
  return {
    id: nextId(),
    kind,
    source,
    keywords,
    type: undefined,
    branches,
    joinsParts: false,
    isOutermost: false,
    hasDefault: false,
    required: undefined,
  };
}

export function typedNode(type: TypeName, source: Subschema, keywords: Keywords): RegistryNode {
  const node = newNode(familyOf(type), source, keywords);
  node.type = type;
  return node;
}

export function joinParts(parts: readonly RegistryNode[], source: Subschema, hasDefault: boolean): RegistryNode {
  const node = parts.length > 1 ? newNode('allOf', source, {}, parts) : (parts[0] ?? newNode('any', source, {}));
  node.joinsParts = parts.length > 1;
  node.isOutermost = true;
  node.hasDefault = hasDefault && node.kind !== 'ref';
  return node;
}
