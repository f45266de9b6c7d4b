import type { Reader } from '@/lib/domain/inventory/readership';
import { type History, lensOf } from './history';
import { type Lineage, linksTo } from './lineage';

/** How one reader stands to one field. `ownPath` is the field's path in the reader's names. */
export type Dependence =
  /** `assumed` has it in its schema, and no `uses`. */
  | { kind: 'needs' | 'uses' | 'assumed'; ownPath: string }
  /** `may-use` has neither a schema nor `uses`; of `unknown` we can't tell the schema. */
  | { kind: 'may-use' | 'unknown' }
  /** Its schema lacks the field, or its `uses` omits it. */
  | { kind: 'lacks' | 'omits' };

export function dependenceOf(reader: Reader, lineage: Lineage, history: History): Dependence {
  const lens = lensOf(reader, history);
  if (!lens) return { kind: 'unknown' };
  if (lens.schema) {
    const held = linksTo(lineage, { schema: lens.schema }, history);
    if (held.length === 0) return { kind: 'lacks' };
    const needed = held.find(({ field }) => field.presence === 'required');
    if (needed) return { kind: 'needs', ownPath: needed.path };
  } else if (!lens.uses) return { kind: 'may-use' };

  const [used] = linksTo(lineage, lens, history);
  return used ? { kind: lens.uses ? 'uses' : 'assumed', ownPath: used.path } : { kind: 'omits' };
}
