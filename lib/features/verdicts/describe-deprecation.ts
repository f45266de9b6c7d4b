import type { MigrationKind } from '@/lib/domain/verdict/migration';
import type { Verdict } from '@/lib/domain/verdict/verdict';
import type { BlockerCount, Deprecation } from '@/lib/generated/sqlite/client';

/** The latest changes in a deprecated field's blockers, newest first. */
export const WITH_COUNTS = { counts: { orderBy: { id: 'desc' }, take: 60 } } as const;

export interface DeprecatedField extends Omit<Deprecation, 'id' | 'env' | 'searchText' | 'kind' | 'state'> {
  kind: MigrationKind;
  state: Verdict | 'removed';
  /** Its target date has passed, and it is still there. */
  overdue: boolean;
  blocking: number;
  unknown: number;
  /** Oldest first. */
  history: Pick<BlockerCount, 'at' | 'blocking' | 'unknown'>[];
}

export function describeDeprecation(row: Deprecation & { counts: BlockerCount[] }, now: Date): DeprecatedField {
  const { subject, field, replacement, targetDate, note, deprecatedBy, deprecatedAt, counts } = row;
  return {
    subject,
    field,
    kind: row.kind as MigrationKind,
    replacement,
    targetDate,
    note,
    deprecatedBy,
    deprecatedAt,
    state: row.state as DeprecatedField['state'],
    overdue: row.state !== 'removed' && targetDate !== null && targetDate < now.toISOString().slice(0, 10),
    blocking: counts[0]?.blocking ?? 0,
    unknown: counts[0]?.unknown ?? 0,
    history: counts.map(({ at, blocking, unknown }) => ({ at, blocking, unknown })).reverse(),
  };
}
