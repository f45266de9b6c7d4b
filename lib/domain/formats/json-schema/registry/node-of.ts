import type { Subschema } from '../subschema';
import { loadNewDraft } from './load-new-draft';
import { loadOldDraft } from './load-old-draft';
import { newNode, type RegistryNode } from './registry-node';

/** The schemas within an object or array are loaded only when they are compared. */
export function nodeOf(schema: Subschema): RegistryNode {
  if (schema.node) return schema.node;
  if (typeof schema.raw === 'boolean') return (schema.node = newNode(schema.raw ? 'any' : 'false', schema, {}));
  return (schema.node = (schema.file.registryDraft < 2019 ? loadOldDraft : loadNewDraft)(schema, nodeOf));
}
