import type { ModeResult } from '@/lib/domain/compatibility/check-mode';
import type { Party } from '@/lib/domain/inventory/readership';
import type { Ask } from '@/lib/domain/review/approvals';
import type { Outcome, Reason, Verdict } from './verdict';

/** The answer to a question about one subject. It is plain data, stored and sent as JSON. */
export interface Ruling extends Outcome {
  /** Every finding at stake, signed or not, with the teams that must sign it. */
  asks: Ask[];
  /** Each reader's own result, worst first. An unclaimed group is a reader too. */
  readers: ReaderResult[];
  /** What the registry will say to a proposal. */
  modeCheck?: ModeResult | undefined;
  /** The time, in ISO form, of the oldest evidence used; null where a source has never been read. */
  evidenceAt: string | null;
}

export interface ReaderResult {
  subject: string;
  /** Left out for an unclaimed group. */
  service?: string | undefined;
  serviceVersion?: string | undefined;
  team?: string | undefined;
  group?: string | undefined;
  topic?: string | undefined;
  knownBy?: Party['knownBy'] | undefined;
  /** When it was deployed, claimed or first seen, in ISO form. */
  since?: string | undefined;
  /** For a replaced version: when it stops counting, in ISO form. */
  countsUntil?: string | undefined;
  /** The sinks that pass the records on to it. */
  via?: readonly string[] | undefined;
  verdict: Verdict;
  /** Why it has this verdict, in a sentence, also when it is `safe`. */
  summary: string;
  reasons: Reason[];
}
