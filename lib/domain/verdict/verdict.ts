/** Worst first. */
export const VERDICTS = ['blocked', 'unknown', 'needs-review', 'safe'] as const;
export type Verdict = (typeof VERDICTS)[number];

/** Published codes never change: waivers and pipelines name them. */
export type ReasonCode =
  | 'mode-refuses'
  | 'invalid-schema'
  | 'registry-may-fail'
  | 'schema-warning'
  | 'matches-nothing'
  | 'cannot-read'
  | 'needs-field'
  | 'uses-field'
  | 'rejected'
  | 'deploy-first'
  | 'may-not-read'
  | 'unread-offsets'
  | 'unresolved-records'
  | 'log-unavailable'
  | 'unreadable-version'
  | 'unknown-schema'
  | 'unknown-uses'
  | 'unknown-subject'
  | 'unclaimed-group'
  | 'hidden-groups'
  | 'no-known-reader'
  | 'stale-evidence'
  | 'no-answer'
  | 'unsigned-finding'
  | 'changes-requested'
  | 'unseen-readers'
  | 'unused-field-garbled'
  | 'unverified'
  | 'verification-failed'
  | 'records-retained'
  | 'messages-queued'
  | 'parked-dead-letters'
  | 'version-in-use';

/** The first record of a partition that is at stake. */
export interface LogPosition {
  topic: string;
  partition: number;
  offset: string;
}

/** One thing that prevents `safe`, or one warning. It is plain data, stored and sent as JSON. */
export interface Reason {
  code: ReasonCode;
  /** What it makes the verdict; for a warning, what it would make it. */
  verdict: Verdict;
  /** The problem, then the next step. */
  message: string;
  problem: string;
  nextStep: string;
  subject?: string | undefined;
  service?: string | undefined;
  serviceVersion?: string | undefined;
  team?: string | undefined;
  group?: string | undefined;
  topic?: string | undefined;
  field?: string | undefined;
  /** The registered version whose data is at stake; the oldest, where several are. */
  writerVersion?: number | undefined;
  findingId?: string | undefined;
  positions?: LogPosition[] | undefined;
  /** The earliest time, in ISO form, at which waiting alone ends it, or "never". Left out where it is not known. */
  endsAt?: string | undefined;
}

/** What every command that gives a verdict prints. */
export interface Outcome {
  verdict: Verdict;
  /** Only what prevents `safe`, worst first. */
  reasons: Reason[];
  warnings: Reason[];
}

function worstOf(items: readonly { verdict: Verdict }[]): Verdict {
  return VERDICTS.find((verdict) => items.some((item) => item.verdict === verdict)) ?? 'safe';
}

/** Drops repeats, and puts the worst first. */
export function outcomeOf(reasons: readonly Reason[], warnings: readonly Reason[] = []): Outcome {
  return { verdict: worstOf(reasons), reasons: ordered(reasons), warnings: ordered(warnings) };
}

function ordered(reasons: readonly Reason[]): Reason[] {
  const distinct = new Map(
    reasons.map((reason) => [JSON.stringify([reason.message, reason.group, reason.subject]), reason]),
  );
  return worstFirst([...distinct.values()]);
}

export function worstFirst<Item extends { verdict: Verdict }>(items: readonly Item[]): Item[] {
  return items.toSorted((a, b) => VERDICTS.indexOf(a.verdict) - VERDICTS.indexOf(b.verdict));
}
