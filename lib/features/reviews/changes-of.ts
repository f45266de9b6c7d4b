import { align } from '@/lib/domain/diff/align';
import type { Change } from '@/lib/domain/diff/change';
import { findChanges } from '@/lib/domain/diff/find-changes';
import type { Ruled } from './rule-on-proposal';

/** What a proposal changes in the version that its findings are measured from. */
export function changesOf({ base, schema }: Ruled): Change[] {
  if (!base) return [];
  return findChanges({ before: base.schema, after: schema }, align({ before: base.schema.model, after: schema.model }));
}
