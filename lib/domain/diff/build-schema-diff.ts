import { align } from './align';
import type { BeforeAndAfter } from './alignment';
import { type Compared, compareSchemas, type Comparison } from './compare-schemas';
import { fieldTree, type TreeRow } from './field-tree';
import { formats } from '@/lib/domain/formats/formats';

/** All that the diff view shows. It is plain data. */
export interface SchemaDiffData extends Comparison {
  /** Short, for sentences: `v2`, `proposed`. */
  names: BeforeAndAfter<string>;
  rows: TreeRow[];
  /** Both sides in one layout. */
  text: BeforeAndAfter<string>;
}

export function buildSchemaDiff(compared: Compared & Pick<SchemaDiffData, 'names'>): SchemaDiffData {
  const { before, after, names } = compared;
  const models = { before: before.model, after: after.model };
  const alignment = align(models);
  const comparison = compareSchemas({ ...compared, alignment });
  return {
    ...comparison,
    names,
    rows: fieldTree(models, alignment, [...comparison.changes, ...comparison.findings]),
    text: { before: formats[before.format].print(before), after: formats[after.format].print(after) },
  };
}
