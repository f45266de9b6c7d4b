import type { Alignment } from '@/lib/domain/diff/alignment';
import type { RuleDescription, Schema } from '@/lib/domain/formats/format';
import type { Finding } from './finding';
import { markedByPerson } from './marked-finding';
import { unitChanged } from './rules/unit-changed';
import { toFinding } from './to-finding';
import { saysTheSame, valueOf } from './value';

export interface MeaningInput {
  before: Schema;
  after: Schema;
  alignment: Alignment;
  subject?: string | undefined;
  /** The versions before `before`, oldest first. */
  earlier?: readonly Schema[] | undefined;
  contract?: { fields?: Readonly<Record<string, { unit?: string | undefined }>> | undefined } | undefined;
  keyIdsInHeaders?: boolean | undefined;
}

export const meaningRules: readonly RuleDescription[] = [unitChanged, markedByPerson];

export function findFindings({ alignment }: MeaningInput): Finding[] {
  return alignment.fields.flatMap((aligned) => {
    if (!aligned.before || !aligned.after) return [];
    const edit = {
      before: valueOf(aligned.before.type, aligned.before),
      after: valueOf(aligned.after.type, aligned.after),
      label: aligned.path,
    };
    const concern = saysTheSame(edit) ? undefined : unitChanged.check(edit);
    const anchor = `${aligned.owner.after.name}.${aligned.after.name}`;
    return concern ? [toFinding({ ...aligned, anchor }, { ...concern, rule: unitChanged.id })] : [];
  });
}
