import type { Place } from '@/lib/domain/diff/alignment';

/** A change that may alter what a value means. It is plain data, stored and sent as JSON. */
export interface Finding extends Place {
  /** A hash of rule, field, before and after: the same after a rerun, a rebase or an unrelated edit. */
  id: string;
  rule: string;
  /** A few words: "cents → dollars". */
  title: string;
  /** The words or attributes that it rests on. */
  evidence: { before: string; after: string };
  /** On a sample value: "1250 meant 12.50, and will be read as 1,250.00". */
  effect: string;
  question: string;
  /** A safer way to the same end. */
  alternative: string;
}
