import { checkMode } from '@/lib/domain/compatibility/check-mode';
import type { Schema } from '@/lib/domain/formats/format';
import type { Evidence } from '@/lib/domain/verdict/evidence';
import { reasonOf } from '@/lib/domain/verdict/explain/explain';
import type { Reason } from '@/lib/domain/verdict/verdict';

/** What a sync that went well on the whole still lacks of one subject. */
export interface Unread {
  /** Its own mode has never been read. */
  mode: boolean;
  /** The registry lists it, and the last sync failed on it. */
  versions: boolean;
}

export function registryDoubts(proposal: Schema, evidence: Evidence, unread: Unread): Reason[] {
  const { subject } = evidence;
  const doubt = (problem: string, nextStep: string) => [
    reasonOf({ code: 'stale-evidence', verdict: 'unknown', subject, problem, nextStep }),
  ];
  if (unread.versions && evidence.versions.length === 0) {
    return doubt(
      `The registry has ${subject}, but none of its versions could be read.`,
      'Put right what sync --wait reports, and run it again.',
    );
  }
  if (!unread.mode) return [];
  // The mode may be any, which matters only where the strictest would refuse.
  const versions = evidence.versions.flatMap(({ schema, version, deleted }) =>
    schema ? [{ schema, version, deleted }] : [],
  );
  if (checkMode({ mode: 'FULL_TRANSITIVE', proposal, versions }).accepted) return [];
  return doubt(
    `The compatibility mode of ${subject} has not been read yet, and some modes refuse this schema.`,
    'Run sync --wait.',
  );
}
