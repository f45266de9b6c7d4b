import type { Reader } from '@/lib/domain/inventory/readership';
import type { Ask } from '@/lib/domain/review/approvals';
import type { Reason } from './verdict';

/** What one part of a question comes to, before waivers. */
export interface Assessment {
  /** Those that concern no one reader. */
  reasons: Reason[];
  warnings: Reason[];
  asks: Ask[];
  /** `clear` says why the reader is fine, for when no reason stands. */
  readers: { reader: Reader; reasons: Reason[]; clear: string }[];
}

export function joinAssessments(parts: readonly Partial<Assessment>[]): Assessment {
  return {
    reasons: parts.flatMap(({ reasons = [] }) => reasons),
    warnings: parts.flatMap(({ warnings = [] }) => warnings),
    asks: parts.flatMap(({ asks = [] }) => asks),
    readers: parts.flatMap(({ readers = [] }) => readers),
  };
}
