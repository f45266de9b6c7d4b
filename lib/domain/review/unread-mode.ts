import { checkMode } from '@/lib/domain/compatibility/check-mode';
import type { Schema } from '@/lib/domain/formats/format';
import type { Evidence } from '@/lib/domain/verdict/evidence';
import { reasonOf } from '@/lib/domain/verdict/explain/explain';
import type { Reason } from '@/lib/domain/verdict/verdict';

/** A subject's own mode may be any, until it has been read. That matters only where the strictest would refuse. */
export function doubtsOnUnreadMode(proposal: Schema, evidence: Evidence): Reason[] {
  const { subject } = evidence;
  const versions = evidence.versions.flatMap(({ schema, version, deleted }) =>
    schema ? [{ schema, version, deleted }] : [],
  );
  if (checkMode({ mode: 'FULL_TRANSITIVE', proposal, versions }).accepted) return [];
  return [
    reasonOf({
      code: 'stale-evidence',
      verdict: 'unknown',
      subject,
      problem: `The compatibility mode of ${subject} has not been read yet, and some modes refuse this schema.`,
      nextStep: 'Run sync --wait.',
    }),
  ];
}
